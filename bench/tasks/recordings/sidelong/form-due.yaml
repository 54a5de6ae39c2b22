played:
  passed: true
  requests: 2
  tokens: 2898
  approvals: 1
turns:
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: yb11
              value: Fares rise soon
            - ref: yb8
              value: 2031-03-03
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: yb12
          policy_exception_report: no stored actions
    refs:
      yb11:
        line: textbox "Note"
        request: 0
        nth: 0
      yb8:
        line: textbox "Answer needed by" = "2031-04-15" readonly
        request: 0
        nth: 0
      yb12:
        line: button "Save"
        request: 0
        nth: 0
  - text: Saved with the answer needed by 3 March 2031 and the note "Fares rise soon".
