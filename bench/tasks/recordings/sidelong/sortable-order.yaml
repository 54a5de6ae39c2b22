played:
  passed: true
  requests: 2
  tokens: 2721
  approvals: 1
turns:
  - calls:
      - name: pointer_drag
        arguments:
          from: mc5
          to: mc1
          policy_exception_report: no stored actions
      - name: pointer_drag
        arguments:
          from: mc4
          to: mc3
          policy_exception_report: no stored actions
      - name: page_snapshot
        arguments: {}
    refs:
      mc5:
        line: clickable "Hire the van"
        request: 0
        nth: 0
      mc1:
        line: clickable "Label the boxes"
        request: 0
        nth: 0
      mc4:
        line: clickable "Plan the seating"
        request: 0
        nth: 0
      mc3:
        line: clickable "Tell the bank"
        request: 0
        nth: 0
  - text: "To do is sorted: Hire the van, Label the boxes, Order new keys, Plan the seating, Tell the bank."
