played:
  passed: true
  requests: 4
  tokens: 22956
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
            - Tallinn
      - name: browser_click
        arguments:
          target: e27
      - name: browser_snapshot
        arguments: {}
    refs:
      e5:
        line: combobox [aria-hidden]
        request: 1
        nth: 0
      e27:
        line: 'textbox "Travel days" [cursor=pointer]: 2031-05-12 to 2031-05-14'
        request: 1
        nth: 0
  - calls:
      - name: browser_select_option
        arguments:
          target: e47
          values:
            - June
      - name: browser_click
        arguments:
          target: "[aria-label='June 9, 2031']:visible"
      - name: browser_click
        arguments:
          target: "[aria-label='June 13, 2031']:visible"
      - name: browser_click
        arguments:
          target: e37
      - name: browser_snapshot
        arguments: {}
    refs:
      e47:
        line: combobox "Month" [cursor=pointer]
        request: 2
        nth: 0
      e37:
        line: button "Save"
        request: 2
        nth: 0
  - text: Saved as a trip to Tallinn from 9 to 13 June 2031.
