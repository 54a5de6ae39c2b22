played:
  passed: true
  requests: 4
  tokens: 26501
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_click
        arguments:
          target: e46
      - name: browser_click
        arguments:
          target: role=button[name='Try it out']
      - name: browser_click
        arguments:
          target: role=button[name='Execute']
      - name: browser_click
        arguments:
          target: e83
      - name: browser_click
        arguments:
          target: role=button[name='Try it out']
      - name: browser_snapshot
        arguments:
          target: role=main
    refs:
      e46:
        line: button "GET /bookings List the bookings"
        request: 1
        nth: 0
      e83:
        line: '''button "DELETE /bookings/{id} Cancel a booking" '''
        request: 1
        nth: 0
  - calls:
      - name: browser_type
        arguments:
          target: e227
          text: "57"
      - name: browser_wait_for
        arguments:
          time: 0.5
      - name: browser_click
        arguments:
          target: e248
      - name: browser_click
        arguments:
          target: e158
      - name: browser_find
        arguments:
          regex: code \[ref
    refs:
      e227:
        line: textbox "id"
        request: 2
        nth: 0
      e248:
        line: button "Execute" [cursor=pointer]
        request: 2
        nth: 1
      e158:
        line: button "Execute" [cursor=pointer]
        request: 2
        nth: 0
  - text: Cancelled the Legal team's booking (57, room Birch, 4 seats). It is no longer in the list.
