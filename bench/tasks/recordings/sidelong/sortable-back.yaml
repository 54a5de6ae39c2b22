played:
  passed: true
  requests: 2
  tokens: 2807
  approvals: 1
turns:
  - calls:
      - name: pointer_drag
        arguments:
          from: wo7
          to: wo1
          policy_exception_report: no stored actions
      - name: pointer_drag
        arguments:
          from: wo2
          to: wo6
          policy_exception_report: no stored actions
      - name: pointer_drag
        arguments:
          from: wo5
          to: wo8
          policy_exception_report: no stored actions
      - name: page_snapshot
        arguments: {}
    refs:
      wo7:
        line: clickable "Paint the hall"
        request: 0
        nth: 0
      wo1:
        line: clickable "Label the boxes"
        request: 0
        nth: 0
      wo2:
        line: clickable "Order new keys"
        request: 0
        nth: 0
      wo6:
        line: clickable "Pack the archive"
        request: 0
        nth: 0
      wo5:
        line: clickable "Hire the van"
        request: 0
        nth: 0
      wo8:
        line: clickable "Sign the lease"
        request: 0
        nth: 0
  - text: '"Paint the hall" is in To do, "Order new keys" in Doing, and "Hire the van" in Done.'
