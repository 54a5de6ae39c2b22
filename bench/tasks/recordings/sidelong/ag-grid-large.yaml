played:
  passed: true
  requests: 3
  tokens: 10919
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: ve11
          policy_exception_report: no stored actions
    refs:
      ve11:
        line: clickable "ag header cell filter icon"
        request: 0
        nth: 3
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: ve167
              value: Greater than
            - ref: ve169
              value: "50"
          policy_exception_report: no stored actions
      - name: keyboard_press
        arguments:
          key: Escape
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: ve12
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: ve12
          policy_exception_report: no stored actions
      - name: read_active_tab
        arguments: {}
    refs:
      ve167:
        line: combobox "Filtering operator" = "Equals" collapsed
        request: 1
        nth: 0
      ve169:
        line: spinbutton "Filter Value" focused
        request: 1
        nth: 0
      ve12:
        line: clickable "Quantity"
        request: 0
        nth: 0
  - text: "The grid now shows the 13 orders with a quantity above 50 [6], largest first: from 1029 (63) down to 1060 (51)."
