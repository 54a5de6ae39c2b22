played:
  passed: true
  requests: 2
  tokens: 6669
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: jg23
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: jg51
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: jg72
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: jg1
          policy_exception_report: no stored actions
    refs:
      jg23:
        line: checkbox "Press Space to toggle row selection (unchecked)"
        request: 0
        nth: 1
      jg51:
        line: checkbox "Press Space to toggle row selection (unchecked)"
        request: 0
        nth: 5
      jg72:
        line: checkbox "Press Space to toggle row selection (unchecked)"
        request: 0
        nth: 8
      jg1:
        line: button "Mark selected as shipped"
        request: 0
        nth: 0
  - text: Orders 1002, 1006 and 1009 are marked Shipped.
