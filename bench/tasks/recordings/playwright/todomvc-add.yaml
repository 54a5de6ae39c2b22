played:
  passed: true
  requests: 3
  tokens: 14890
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_click
        arguments:
          target: e23
      - name: browser_type
        arguments:
          target: e5
          text: Water the plants
          submit: true
      - name: browser_type
        arguments:
          target: e5
          text: Post the contract
          submit: true
      - name: browser_snapshot
        arguments:
          target: e8
    refs:
      e23:
        line: "checkbox : ✔"
        request: 1
        nth: 2
      e5:
        line: textbox "What needs to be done?"
        request: 1
        nth: 0
      e8:
        line: list
        request: 1
        nth: 0
  - text: Added both items and ticked off "Order printer paper".
