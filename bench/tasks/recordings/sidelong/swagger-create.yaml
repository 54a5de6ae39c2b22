played:
  passed: true
  requests: 3
  tokens: 5613
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: vu8
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Try it out
          policy_exception_report: no stored actions
    refs:
      vu8:
        line: button "POST /bookings Book a room" collapsed
        request: 0
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: vu29
              value: '{"room":"Birch","team":"Finance","seats":5}'
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: vu30
          policy_exception_report: no stored actions
    refs:
      vu29:
        line: 'textbox = "{\n \"room\": \"string\",\n \"team\": \"string\",\n \"seats\": 0\n}"'
        request: 1
        nth: 0
      vu30:
        line: button "Execute"
        request: 1
        nth: 0
  - text: Booked Birch for Finance with 5 seats. The booking number is 64.
