played:
  passed: true
  requests: 2
  tokens: 3467
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: ms9
          policy_exception_report: no stored actions
      - name: form_fill
        arguments:
          fields:
            - ref: ms1
              value: Water the plants
          policy_exception_report: no stored actions
      - name: keyboard_press
        arguments:
          key: Enter
          policy_exception_report: no stored actions
      - name: form_fill
        arguments:
          fields:
            - ref: ms1
              value: Post the contract
          policy_exception_report: no stored actions
      - name: keyboard_press
        arguments:
          key: Enter
          policy_exception_report: no stored actions
    refs:
      ms9:
        line: checkbox
        request: 0
        nth: 3
      ms1:
        line: textbox "What needs to be done?" focused
        request: 0
        nth: 0
  - text: Added both items and ticked off "Order printer paper".
