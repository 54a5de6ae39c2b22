played:
  passed: true
  requests: 5
  tokens: 25031
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: link "(Reports|Deploy)
  - calls:
      - name: browser_click
        arguments:
          target: e24
          doubleClick: true
      - name: browser_wait_for
        arguments:
          time: 1
      - name: browser_find
        arguments:
          regex: Name|Done
    refs:
      e24:
        line: link "Reports" [cursor=pointer]
        request: 1
        nth: 0
  - calls:
      - name: browser_type
        arguments:
          target: e541
          text: Monthly reports
      - name: browser_click
        arguments:
          target: e521
      - name: browser_click
        arguments:
          target: e8
      - name: browser_find
        arguments:
          regex: /deploy|configured/i
    refs:
      e541:
        line: textbox " Name"
        request: 2
        nth: 0
      e521:
        line: button "Done" [cursor=pointer]
        request: 2
        nth: 0
      e8:
        line: link "Deploy"
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e641
      - name: browser_find
        arguments:
          text: deployed
    refs:
      e641:
        line: button "Confirm deploy" [cursor=pointer]
        request: 3
        nth: 0
  - text: Renamed the flow to "Monthly reports" and deployed successfully. Node-RED warned that Weekly, Morning and Evening are not properly configured; I left them unchanged.
