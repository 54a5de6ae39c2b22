played:
  passed: true
  requests: 4
  tokens: 20523
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          text: Quantity
  - calls:
      - name: browser_click
        arguments:
          target: text="Quantity"
      - name: browser_click
        arguments:
          target: text="Quantity"
      - name: browser_click
        arguments:
          target: e29
      - name: browser_find
        arguments:
          regex: /filter/i
    refs:
      e29:
        line: generic [aria-hidden] [cursor=pointer]
        request: 1
        nth: 2
  - calls:
      - name: browser_click
        arguments:
          target: e475
      - name: browser_click
        arguments:
          target: role=option[name='Greater than']
      - name: browser_type
        arguments:
          target: e480
          text: "50"
      - name: browser_wait_for
        arguments:
          time: 1.5
      - name: browser_press_key
        arguments:
          key: Escape
      - name: browser_snapshot
        arguments: {}
    refs:
      e475:
        line: combobox "Filtering operator"
        request: 2
        nth: 0
      e480:
        line: spinbutton "Filter Value"
        request: 2
        nth: 0
  - text: The grid shows the 13 orders with a quantity above 50, largest first (63 down to 51).
