played:
  passed: true
  requests: 4
  tokens: 12414
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: on128
          policy_exception_report: no stored actions
    refs:
      on128:
        line: button "Next Page"
        request: 0
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: on207
          count: 2
          policy_exception_report: no stored actions
    refs:
      on207:
        line: gridcell "Open"
        request: 1
        nth: 4
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: on309
              value: On hold
          policy_exception_report: no stored actions
    refs:
      on309:
        line: combobox = "Open" collapsed focused
        request: 2
        nth: 0
  - text: Order 1026 (Elm Foods) now shows On hold.
