played:
  passed: true
  requests: 3
  tokens: 14122
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_select_option
        arguments:
          target: e11
          values:
            - Legal
            - Sales
            - Support
      - name: browser_click
        arguments:
          target: e37
      - name: browser_snapshot
        arguments: {}
    refs:
      e11:
        line: listbox [aria-hidden]
        request: 1
        nth: 0
      e37:
        line: button "Save"
        request: 1
        nth: 0
  - text: Saved. The teams on the trip are now Legal, Sales and Support.
