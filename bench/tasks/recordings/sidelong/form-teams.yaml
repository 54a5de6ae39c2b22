played:
  passed: true
  requests: 3
  tokens: 4904
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: mh6
          policy_exception_report: no stored actions
    refs:
      mh6:
        line: searchbox
        request: 0
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: mh14
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: mh6
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Legal
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: mh6
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Support
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: mh12
          policy_exception_report: no stored actions
    refs:
      mh14:
        line: option "Design" selected
        request: 1
        nth: 0
      mh6:
        line: searchbox
        request: 0
        nth: 0
      mh12:
        line: button "Save"
        request: 1
        nth: 0
  - text: Saved. The teams on the trip are now Legal, Sales and Support.
