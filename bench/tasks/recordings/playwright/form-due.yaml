played:
  passed: true
  requests: 4
  tokens: 19704
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_type
        arguments:
          target: e35
          text: Fares rise soon
      - name: browser_click
        arguments:
          target: e29
      - name: browser_find
        arguments:
          regex: Month|March
    refs:
      e35:
        line: textbox "Note"
        request: 1
        nth: 0
      e29:
        line: 'textbox "Answer needed by" [cursor=pointer]: 2031-04-15'
        request: 1
        nth: 0
  - calls:
      - name: browser_select_option
        arguments:
          target: e45
          values:
            - March
      - name: browser_click
        arguments:
          target: "[aria-label='March 3, 2031']:visible"
      - name: browser_click
        arguments:
          target: e37
      - name: browser_find
        arguments:
          regex: textbox|status
    refs:
      e45:
        line: combobox "Month" [cursor=pointer]
        request: 2
        nth: 0
      e37:
        line: button "Save"
        request: 1
        nth: 0
  - text: Saved with the answer needed by 3 March 2031 and the note "Fares rise soon".
