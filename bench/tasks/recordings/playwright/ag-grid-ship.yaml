played:
  passed: true
  requests: 3
  tokens: 14441
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: 1002|1006|1009|button.*[Ss]hip
  - calls:
      - name: browser_click
        arguments:
          target: e45
      - name: browser_click
        arguments:
          target: e77
      - name: browser_click
        arguments:
          target: e101
      - name: browser_click
        arguments:
          target: e4
      - name: browser_find
        arguments:
          regex: '"(1002|1006|1009|40|5|55)"'
    refs:
      e45:
        line: checkbox "Press Space to toggle row selection (unchecked)" [cursor=pointer]
        request: 1
        nth: 0
      e77:
        line: checkbox "Press Space to toggle row selection (unchecked)" [cursor=pointer]
        request: 1
        nth: 1
      e101:
        line: checkbox "Press Space to toggle row selection (unchecked)" [cursor=pointer]
        request: 1
        nth: 2
      e4:
        line: button "Mark selected as shipped"
        request: 1
        nth: 0
  - text: Orders 1002, 1006 and 1009 are now Shipped.
