played:
  passed: true
  requests: 5
  tokens: 30631
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_type
        arguments:
          target: e42
          text: expense
      - name: browser_wait_for
        arguments:
          time: 1
      - name: browser_snapshot
        arguments: {}
    refs:
      e42:
        line: searchbox
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e123
      - name: browser_click
        arguments:
          target: role=article >> internal:has-text="Expense policy"i >> role=button[name='Edit this tiddler']
      - name: browser_snapshot
        arguments:
          target: role=main
    refs:
      e123:
        line: link "Expense policy" [cursor=pointer]
        request: 2
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e202
      - name: browser_type
        arguments:
          target: role=textbox[name='tag name']
          text: Finance
          submit: true
      - name: browser_click
        arguments:
          target: role=button[name='Confirm changes to this tiddler']
      - name: browser_wait_for
        arguments:
          time: 2
      - name: browser_snapshot
        arguments:
          target: role=main
    refs:
      e202:
        line: button [cursor=pointer]
        request: 3
        nth: 0
  - text: Replaced Outdated with Finance. Expense policy is now tagged Finance and Policy.
