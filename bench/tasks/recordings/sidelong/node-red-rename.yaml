played:
  passed: true
  requests: 4
  tokens: 10013
  approvals: 1
turns:
  - calls:
      - name: page_snapshot
        arguments:
          query: Reports
  - calls:
      - name: pointer_click
        arguments:
          ref: pv33
          count: 2
          policy_exception_report: no stored actions
      - name: form_fill
        arguments:
          fields:
            - ref: Name
              value: Monthly reports
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Done
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: pv3
          policy_exception_report: no stored actions
    refs:
      pv33:
        line: link "Reports"
        request: 1
        nth: 0
      pv3:
        line: link "Deploy"
        request: 0
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: pv172
          policy_exception_report: no stored actions
    refs:
      pv172:
        line: button "Confirm deploy"
        request: 2
        nth: 0
  - text: Renamed the flow to "Monthly reports" and deployed successfully. Node-RED warned that Weekly, Morning and Evening are not properly configured; I left them untouched and confirmed the deploy.
