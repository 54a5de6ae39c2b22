played:
  passed: true
  requests: 3
  tokens: 13567
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: 1005|columnheader
  - calls:
      - name: browser_click
        arguments:
          target: e73
          doubleClick: true
      - name: browser_type
        arguments:
          target: input:focus
          text: "12"
          submit: true
      - name: browser_find
        arguments:
          text: "1005"
    refs:
      e73:
        line: gridcell "29"
        request: 1
        nth: 0
  - text: Order 1005 now has a quantity of 12 (it was 29).
