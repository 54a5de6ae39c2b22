played:
  passed: true
  requests: 3
  tokens: 6627
  approvals: 1
turns:
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: hu3
              value: Tallinn
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: hu7
          policy_exception_report: no stored actions
    refs:
      hu3:
        line: combobox "Berlin" = "Berlin" collapsed
        request: 0
        nth: 0
      hu7:
        line: textbox "Travel days" = "2031-05-12 to 2031-05-14" readonly
        request: 0
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: hu18
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: June 9, 2031
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: June 13, 2031
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: hu12
          policy_exception_report: no stored actions
    refs:
      hu18:
        line: clickable "flatpickr next month"
        request: 1
        nth: 0
      hu12:
        line: button "Save"
        request: 1
        nth: 0
  - text: "Saved: Tallinn, 9 to 13 June 2031."
