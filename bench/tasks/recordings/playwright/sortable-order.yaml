played:
  passed: true
  requests: 3
  tokens: 13483
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_drag
        arguments:
          startTarget: e11
          endTarget: e7
      - name: browser_drag
        arguments:
          startTarget: e10
          endTarget: e9
      - name: browser_snapshot
        arguments: {}
    refs:
      e11:
        line: "listitem : Hire the van"
        request: 1
        nth: 0
      e7:
        line: "listitem : Label the boxes"
        request: 1
        nth: 0
      e10:
        line: "listitem : Plan the seating"
        request: 1
        nth: 0
      e9:
        line: "listitem : Tell the bank"
        request: 1
        nth: 0
  - text: "To do is now sorted: Hire the van, Label the boxes, Order new keys, Plan the seating, Tell the bank."
