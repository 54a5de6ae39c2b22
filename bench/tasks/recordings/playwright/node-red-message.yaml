played:
  passed: true
  requests: 5
  tokens: 27271
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: Morning|Deploy
  - calls:
      - name: browser_click
        arguments:
          target: e42
          doubleClick: true
      - name: browser_wait_for
        arguments:
          time: 1
      - name: browser_find
        arguments:
          regex: textbox|Done
    refs:
      e42:
        line: generic
        request: 1
        nth: 7
  - calls:
      - name: browser_type
        arguments:
          target: e551
          text: Stand-up at 10
      - name: browser_click
        arguments:
          target: e503
      - name: browser_click
        arguments:
          target: e8
      - name: browser_find
        arguments:
          regex: /deploy|configured/i
    refs:
      e551:
        line: "textbox : Stand-up at 9"
        request: 2
        nth: 0
      e503:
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
          target: e657
      - name: browser_find
        arguments:
          text: deployed
    refs:
      e657:
        line: button "Confirm deploy" [cursor=pointer]
        request: 3
        nth: 0
  - text: Set Morning's payload to "Stand-up at 10" and deployed successfully. Node-RED warned that Evening and Weekly are not properly configured; I left them unchanged.
