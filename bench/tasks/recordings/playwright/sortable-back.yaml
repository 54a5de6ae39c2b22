played:
  passed: true
  requests: 3
  tokens: 13635
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_drag
        arguments:
          startTarget: e16
          endTarget: e7
      - name: browser_drag
        arguments:
          startTarget: e8
          endTarget: e15
      - name: browser_drag
        arguments:
          startTarget: e11
          endTarget: e20
      - name: browser_snapshot
        arguments: {}
    refs:
      e16:
        line: "listitem : Paint the hall"
        request: 1
        nth: 0
      e7:
        line: "listitem : Label the boxes"
        request: 1
        nth: 0
      e8:
        line: "listitem : Order new keys"
        request: 1
        nth: 0
      e15:
        line: "listitem : Pack the archive"
        request: 1
        nth: 0
      e11:
        line: "listitem : Hire the van"
        request: 1
        nth: 0
      e20:
        line: "listitem : Sign the lease"
        request: 1
        nth: 0
  - text: '"Paint the hall" is in To do, "Order new keys" is in Doing, and "Hire the van" is in Done.'
