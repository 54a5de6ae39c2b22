played:
  passed: true
  requests: 4
  tokens: 11504
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: Morning
          count: 2
          policy_exception_report: no stored actions
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: yo153
              value: Stand-up at 10
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: yo142
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: yo3
          policy_exception_report: no stored actions
    refs:
      yo153:
        line: textbox = "Stand-up at 9"
        request: 1
        nth: 0
      yo142:
        line: button "Done"
        request: 1
        nth: 0
      yo3:
        line: link "Deploy"
        request: 1
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: yo193
          policy_exception_report: no stored actions
    refs:
      yo193:
        line: button "Confirm deploy"
        request: 2
        nth: 0
  - text: Morning now sends "Stand-up at 10", and the deploy succeeded. Node-RED warned that Evening and Weekly are not properly configured; I left them untouched and confirmed the deploy.
