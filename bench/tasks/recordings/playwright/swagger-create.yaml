played:
  passed: true
  requests: 4
  tokens: 20398
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: button.*[Bb]ook
  - calls:
      - name: browser_click
        arguments:
          target: e58
      - name: browser_click
        arguments:
          target: role=button[name='Try it out']
      - name: browser_find
        arguments:
          regex: textbox|Execute
    refs:
      e58:
        line: button "POST /bookings Book a room"
        request: 1
        nth: 0
  - calls:
      - name: browser_type
        arguments:
          target: e177
          text: '{"room":"Birch","team":"Finance","seats":5}'
      - name: browser_click
        arguments:
          target: e178
      - name: browser_find
        arguments:
          text: Response body
    refs:
      e177:
        line: 'textbox : "{ \"room\": \"string\", \"team\": \"string\", \"seats\": 0 }"'
        request: 2
        nth: 0
      e178:
        line: button "Execute" [cursor=pointer]
        request: 2
        nth: 0
  - text: Booked Birch for Finance with 5 seats (booking 64).
