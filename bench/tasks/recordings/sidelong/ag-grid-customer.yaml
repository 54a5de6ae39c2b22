played:
  passed: true
  requests: 3
  tokens: 10746
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: dr7
          policy_exception_report: no stored actions
    refs:
      dr7:
        line: clickable "ag header cell filter icon"
        request: 0
        nth: 1
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: dr169
              value: Cobalt AG
          policy_exception_report: no stored actions
      - name: keyboard_press
        arguments:
          key: Escape
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: dr12
          policy_exception_report: no stored actions
    refs:
      dr169:
        line: textbox "Filter Value" focused
        request: 1
        nth: 0
      dr12:
        line: clickable "Quantity"
        request: 0
        nth: 0
  - text: "The grid now shows Cobalt AG's 9 orders, smallest quantity first: from 1059 (14) to 1024 (61)."
