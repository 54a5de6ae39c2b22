played:
  passed: true
  requests: 3
  tokens: 7794
  approvals: 2
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: qv6
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Try it out
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Execute
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: qv12
          policy_exception_report: no stored actions
    refs:
      qv6:
        line: button "GET /bookings List the bookings" collapsed
        request: 0
        nth: 0
      qv12:
        line: button "DELETE /bookings/{id} Cancel a booking" collapsed
        request: 0
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: qv6
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: qv32
          policy_exception_report: no stored actions
      - name: form_fill
        arguments:
          fields:
            - ref: qv35
              value: "57"
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Execute
          policy_exception_report: no stored actions
    refs:
      qv6:
        line: button "GET /bookings List the bookings" expanded focused
        request: 1
        nth: 0
      qv32:
        line: button "Try it out"
        request: 1
        nth: 1
      qv35:
        line: textbox "id" disabled
        request: 1
        nth: 0
  - text: 'Cancelled Legal''s booking (no. 57, room Birch, 4 seats). The server answered `"cancelled": true`.'
