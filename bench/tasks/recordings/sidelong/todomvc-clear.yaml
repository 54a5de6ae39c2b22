played:
  passed: true
  requests: 2
  tokens: 3285
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: ow3
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: ow5
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Clear completed (4)
          policy_exception_report: no stored actions
    refs:
      ow3:
        line: checkbox
        request: 0
        nth: 1
      ow5:
        line: checkbox
        request: 0
        nth: 2
  - text: Marked both invoice items done and cleared all 4 completed items. 3 items are left.
