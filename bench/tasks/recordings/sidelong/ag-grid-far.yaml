played:
  passed: true
  requests: 3
  tokens: 9224
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: dt130
          policy_exception_report: no stored actions
    refs:
      dt130:
        line: button "Last Page"
        request: 0
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: dt283
              value: Tables
          policy_exception_report: no stored actions
    refs:
      dt283:
        line: gridcell "Desks"
        request: 1
        nth: 3
  - text: Order 1057's product is now Tables (it was Desks).
