played:
  passed: true
  requests: 5
  tokens: 16530
  approvals: 1
turns:
  - calls:
      - name: page_snapshot
        arguments: {}
  - calls:
      - name: pointer_click
        arguments:
          ref: zj35
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Weekly
          count: 2
          policy_exception_report: no stored actions
    refs:
      zj35:
        line: link "Reports"
        request: 1
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: zj184
              value: "12"
            - ref: zj187
              value: hours
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: zj154
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: zj3
          policy_exception_report: no stored actions
    refs:
      zj184:
        line: spinbutton
        request: 2
        nth: 0
      zj187:
        line: 'combobox = "seconds" options: "seconds" "minutes" "hours"'
        request: 2
        nth: 0
      zj154:
        line: button "Done"
        request: 2
        nth: 0
      zj3:
        line: link "Deploy"
        request: 1
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: zj208
          policy_exception_report: no stored actions
    refs:
      zj208:
        line: button "Confirm deploy"
        request: 3
        nth: 0
  - text: Weekly now repeats every 12 hours, and the deploy succeeded. Node-RED warned that Morning and Evening in Reminders are not properly configured; I left them untouched and confirmed the deploy.
