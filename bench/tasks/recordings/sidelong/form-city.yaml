played:
  passed: true
  requests: 2
  tokens: 2873
  approvals: 1
turns:
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: fr3
              value: Porto
            - ref: fr10
              value: "false"
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: fr12
          policy_exception_report: no stored actions
    refs:
      fr3:
        line: combobox "Berlin" = "Berlin" collapsed
        request: 0
        nth: 0
      fr10:
        line: checkbox "Needs a hotel" checked
        request: 0
        nth: 0
      fr12:
        line: button "Save"
        request: 0
        nth: 0
  - text: Saved with Porto as the destination and no hotel needed.
