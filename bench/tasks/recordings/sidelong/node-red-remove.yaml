played:
  passed: true
  requests: 5
  tokens: 12981
  approvals: 2
turns:
  - calls:
      - name: page_snapshot
        arguments:
          query: Old trial
  - calls:
      - name: pointer_click
        arguments:
          ref: qg33
          count: 2
          policy_exception_report: no stored actions
    refs:
      qg33:
        line: link "Old trial"
        request: 1
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: qg50
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: qg3
          policy_exception_report: no stored actions
    refs:
      qg50:
        line: button "Delete"
        request: 2
        nth: 0
      qg3:
        line: link "Deploy"
        request: 2
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: qg164
          policy_exception_report: no stored actions
    refs:
      qg164:
        line: button "Confirm deploy"
        request: 3
        nth: 0
  - text: Deleted "Old trial" and deployed successfully. Node-RED warned that Morning, Evening and Weekly are not properly configured; I left them untouched and confirmed the deploy.
