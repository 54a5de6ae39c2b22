played:
  passed: true
  requests: 5
  tokens: 31977
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: Evening|Desk log|Deploy
      - name: browser_take_screenshot
        arguments:
          scale: css
  - calls:
      - name: browser_drag
        arguments:
          startTarget: g.red-ui-flow-node-group:has-text('Evening') .red-ui-flow-port-output .red-ui-flow-port
          endTarget: g.red-ui-flow-node-group:has-text('Desk log') .red-ui-flow-port-input .red-ui-flow-port
      - name: browser_take_screenshot
        arguments:
          scale: css
  - calls:
      - name: browser_click
        arguments:
          target: e8
      - name: browser_find
        arguments:
          regex: /deploy|configured/i
    refs:
      e8:
        line: link "Deploy"
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e510
      - name: browser_find
        arguments:
          text: deployed
    refs:
      e510:
        line: button "Confirm deploy" [cursor=pointer]
        request: 3
        nth: 0
  - text: Connected Evening to Desk log and deployed successfully. Node-RED warned that Morning, Evening and Weekly are not properly configured; I did not change their settings.
