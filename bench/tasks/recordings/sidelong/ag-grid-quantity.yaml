played:
  passed: true
  requests: 2
  tokens: 6092
  approvals: 1
turns:
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: ql48
              value: "12"
          policy_exception_report: no stored actions
    refs:
      ql48:
        line: gridcell "29"
        request: 0
        nth: 0
  - text: Order 1005 now has a quantity of 12 (it was 29).
