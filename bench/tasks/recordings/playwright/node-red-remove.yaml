played:
  passed: true
  requests: 5
  tokens: 25379
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: Old trial|Deploy
  - calls:
      - name: browser_click
        arguments:
          target: e26
          doubleClick: true
      - name: browser_wait_for
        arguments:
          time: 1
      - name: browser_find
        arguments:
          regex: Delete|Edit flow
    refs:
      e26:
        line: link "Old trial" [cursor=pointer]
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e503
      - name: browser_click
        arguments:
          target: e8
      - name: browser_find
        arguments:
          regex: /deploy|Old trial|configured/i
    refs:
      e503:
        line: button "Delete" [cursor=pointer]
        request: 2
        nth: 0
      e8:
        line: link "Deploy"
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e637
      - name: browser_find
        arguments:
          regex: /deployed|Old trial/i
    refs:
      e637:
        line: button "Confirm deploy" [cursor=pointer]
        request: 3
        nth: 0
  - text: Deleted "Old trial" and deployed successfully. Node-RED warned that Morning, Evening and Weekly are not properly configured; I left them unchanged and confirmed the deploy.
