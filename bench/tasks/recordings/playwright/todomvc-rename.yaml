played:
  passed: true
  requests: 3
  tokens: 15138
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_click
        arguments:
          target: e32
          doubleClick: true
      - name: browser_type
        arguments:
          target: input:focus
          text: Email the landlord
          submit: true
      - name: browser_hover
        arguments:
          target: e12
      - name: browser_click
        arguments:
          target: li:has-text('Send the March invoices') button
      - name: browser_snapshot
        arguments: {}
    refs:
      e32:
        line: "generic : Call the landlord"
        request: 1
        nth: 0
      e12:
        line: "generic : Send the March invoices"
        request: 1
        nth: 0
  - text: Renamed the item to "Email the landlord" and removed "Send the March invoices".
