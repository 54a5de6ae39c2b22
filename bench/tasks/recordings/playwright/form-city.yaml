played:
  passed: true
  requests: 3
  tokens: 14205
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_select_option
        arguments:
          target: e5
          values:
            - Porto
      - name: browser_click
        arguments:
          target: e33
      - name: browser_click
        arguments:
          target: e37
      - name: browser_snapshot
        arguments: {}
    refs:
      e5:
        line: combobox [aria-hidden]
        request: 1
        nth: 0
      e33:
        line: checkbox "Needs a hotel" [checked]
        request: 1
        nth: 0
      e37:
        line: button "Save"
        request: 1
        nth: 0
  - text: Saved with Porto as the destination and no hotel needed.
