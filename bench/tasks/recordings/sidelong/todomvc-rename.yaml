played:
  passed: true
  requests: 3
  tokens: 5085
  approvals: 2
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: pr14
          count: 2
          policy_exception_report: no stored actions
      - name: keyboard_press
        arguments:
          key: Control+a
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: pr4
          count: 0
          policy_exception_report: no stored actions
    refs:
      pr14:
        line: text "Call the landlord"
        request: 0
        nth: 0
      pr4:
        line: text "Send the March invoices"
        request: 0
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: pr24
              value: Email the landlord
          policy_exception_report: no stored actions
      - name: keyboard_press
        arguments:
          key: Enter
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: pr4
          count: 0
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: pr25
          policy_exception_report: no stored actions
    refs:
      pr24:
        line: textbox = "Call the landlord" focused
        request: 1
        nth: 0
      pr4:
        line: text "Send the March invoices"
        request: 1
        nth: 0
      pr25:
        line: button "destroy"
        request: 1
        nth: 0
  - text: Renamed the item to "Email the landlord" and removed "Send the March invoices".
