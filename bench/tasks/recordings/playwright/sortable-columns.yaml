played:
  passed: true
  requests: 3
  tokens: 13626
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_drag
        arguments:
          startTarget: e9
          endTarget: e15
      - name: browser_drag
        arguments:
          startTarget: e16
          endTarget: e20
      - name: browser_drag
        arguments:
          startTarget: e15
          endTarget: e20
      - name: browser_snapshot
        arguments: {}
    refs:
      e9:
        line: "listitem : Tell the bank"
        request: 1
        nth: 0
      e15:
        line: "listitem : Pack the archive"
        request: 1
        nth: 0
      e16:
        line: "listitem : Paint the hall"
        request: 1
        nth: 0
      e20:
        line: "listitem : Sign the lease"
        request: 1
        nth: 0
  - text: '"Pack the archive" and "Paint the hall" are in Done, and "Tell the bank" is in Doing.'
