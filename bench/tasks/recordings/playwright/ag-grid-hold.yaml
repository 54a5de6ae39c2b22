played:
  passed: true
  requests: 4
  tokens: 25917
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_click
        arguments:
          target: e210
      - name: browser_click
        arguments:
          target: role=row >> internal:has-text="1026"i >> role=gridcell >> nth=5
          doubleClick: true
      - name: browser_find
        arguments:
          regex: /1026|hold|combobox|listbox/i
    refs:
      e210:
        line: button "Next Page" [cursor=pointer]
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e376
      - name: browser_click
        arguments:
          target: role=option[name=/hold/i]
      - name: browser_find
        arguments:
          regex: /1026|hold|listbox/i
    refs:
      e376:
        line: combobox
        request: 2
        nth: 0
  - text: Order 1026 (Elm Foods, 13 chairs) is now On hold.
