played:
  passed: true
  requests: 2
  tokens: 2806
  approvals: 1
turns:
  - calls:
      - name: pointer_drag
        arguments:
          from: kc3
          to: kc6
          policy_exception_report: no stored actions
      - name: pointer_drag
        arguments:
          from: kc6
          to: kc8
          policy_exception_report: no stored actions
      - name: pointer_drag
        arguments:
          from: kc7
          to: kc8
          policy_exception_report: no stored actions
      - name: page_snapshot
        arguments: {}
    refs:
      kc3:
        line: clickable "Tell the bank"
        request: 0
        nth: 0
      kc6:
        line: clickable "Pack the archive"
        request: 0
        nth: 0
      kc8:
        line: clickable "Sign the lease"
        request: 0
        nth: 0
      kc7:
        line: clickable "Paint the hall"
        request: 0
        nth: 0
  - text: '"Pack the archive" and "Paint the hall" are in Done, and "Tell the bank" is in Doing.'
