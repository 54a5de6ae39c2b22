played:
  passed: true
  requests: 3
  tokens: 13988
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: /parking|phone|textbox/i
  - calls:
      - name: browser_click
        arguments:
          target: e27
      - name: browser_hover
        arguments:
          target: e36
      - name: browser_click
        arguments:
          target: li:has-text('Update the phone list') button
      - name: browser_type
        arguments:
          target: e5
          text: Pay the fine
          submit: true
      - name: browser_snapshot
        arguments:
          target: e8
    refs:
      e27:
        line: "checkbox [checked] : ✔"
        request: 1
        nth: 0
      e36:
        line: "generic : Update the phone list"
        request: 1
        nth: 0
      e5:
        line: textbox "What needs to be done?"
        request: 1
        nth: 0
      e8:
        line: list
        request: 1
        nth: 2
  - text: Reopened the parking permit item, deleted "Update the phone list" and added "Pay the fine".
