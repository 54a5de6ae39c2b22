played:
  passed: true
  requests: 4
  tokens: 21075
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          text: columnheader
  - calls:
      - name: browser_click
        arguments:
          target: text="Quantity"
      - name: browser_click
        arguments:
          target: e21
      - name: browser_type
        arguments:
          target: input:focus
          text: Cobalt AG
      - name: browser_wait_for
        arguments:
          time: 1.5
      - name: browser_press_key
        arguments:
          key: Escape
      - name: browser_snapshot
        arguments:
          target: role=grid
    refs:
      e21:
        line: generic [aria-hidden] [cursor=pointer]
        request: 1
        nth: 1
  - calls:
      - name: browser_snapshot
        arguments:
          target: role=grid
          boxes: true
          depth: 2
  - text: The grid shows Cobalt AG's 9 orders, smallest quantity first (14 up to 61).
