played:
  passed: true
  requests: 3
  tokens: 5311
  approvals: 2
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: te11
          policy_exception_report: no stored actions
      - name: form_fill
        arguments:
          fields:
            - ref: te1
              value: Pay the fine
          policy_exception_report: no stored actions
      - name: keyboard_press
        arguments:
          key: Enter
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: te16
          count: 0
          policy_exception_report: no stored actions
    refs:
      te11:
        line: checkbox checked
        request: 0
        nth: 1
      te1:
        line: textbox "What needs to be done?" focused
        request: 0
        nth: 0
      te16:
        line: text "Update the phone list"
        request: 0
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: te38
          policy_exception_report: no stored actions
    refs:
      te38:
        line: button "destroy"
        request: 1
        nth: 0
  - text: Reopened "Renew the parking permit", deleted "Update the phone list" and added "Pay the fine".
