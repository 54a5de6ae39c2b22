played:
  passed: true
  requests: 3
  tokens: 13561
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: /invoice|clear/i
  - calls:
      - name: browser_click
        arguments:
          target: e11
      - name: browser_click
        arguments:
          target: e15
      - name: browser_click
        arguments:
          target: role=button[name=/Clear completed/]
      - name: browser_snapshot
        arguments:
          target: e8
    refs:
      e11:
        line: "checkbox : ✔"
        request: 1
        nth: 0
      e15:
        line: "checkbox : ✔"
        request: 1
        nth: 1
      e8:
        line: list
        request: 1
        nth: 0
  - text: "Marked both invoice items done and cleared the completed items. Left: Order printer paper, Call the landlord, Update the phone list."
