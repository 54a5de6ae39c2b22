played:
  passed: true
  requests: 4
  tokens: 19280
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: 1057|Page|Product
  - calls:
      - name: browser_click
        arguments:
          target: e211
      - name: browser_click
        arguments:
          target: role=row >> internal:has-text="1057"i >> role=gridcell >> nth=3
          doubleClick: true
      - name: browser_find
        arguments:
          regex: 1057|active
    refs:
      e211:
        line: button "Last Page" [cursor=pointer]
        request: 1
        nth: 0
  - calls:
      - name: browser_type
        arguments:
          target: e374
          text: Tables
          submit: true
      - name: browser_find
        arguments:
          text: "1057"
    refs:
      e374:
        line: 'textbox "Input Editor" : Desks'
        request: 2
        nth: 0
  - text: Order 1057's product is now Tables (it was Desks).
