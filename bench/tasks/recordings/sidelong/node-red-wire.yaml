played:
  passed: true
  requests: 5
  tokens: 15733
  approvals: 1
turns:
  - calls:
      - name: page_snapshot
        arguments: {}
  - calls:
      - name: pointer_drag
        arguments:
          from: br56
          to: br61
          policy_exception_report: no stored actions
      - name: browser_screenshot
        arguments: {}
    refs:
      br56:
        line: clickable "red flow port"
        request: 1
        nth: 2
      br61:
        line: clickable "red flow port"
        request: 1
        nth: 3
  - calls:
      - name: pointer_click
        arguments:
          ref: br3
          policy_exception_report: no stored actions
    refs:
      br3:
        line: link "Deploy"
        request: 1
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: br145
          policy_exception_report: no stored actions
    refs:
      br145:
        line: button "Confirm deploy"
        request: 3
        nth: 0
  - text: I dragged a wire from Evening to Desk log; the flow showed as changed and deployed successfully, though I could not see the wire itself. Node-RED warned that Morning, Evening and Weekly are not properly configured; I confirmed the deploy.
