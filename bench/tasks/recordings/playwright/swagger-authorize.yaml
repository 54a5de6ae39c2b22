played:
  passed: true
  requests: 4
  tokens: 20870
  approvals: 0
turns:
  - calls:
      - name: browser_click
        arguments:
          target: role=button[name='Authorize']
      - name: browser_find
        arguments:
          regex: /authoriz|textbox|seats|close/i
  - calls:
      - name: browser_type
        arguments:
          target: e147
          text: desk-2291
      - name: browser_click
        arguments:
          target: e149
      - name: browser_click
        arguments:
          target: role=button[name='Close']
      - name: browser_click
        arguments:
          target: e109
      - name: browser_click
        arguments:
          target: role=button[name='Try it out']
      - name: browser_find
        arguments:
          regex: textbox|Execute
    refs:
      e147:
        line: textbox "Value:"
        request: 1
        nth: 0
      e149:
        line: 'button "Apply credentials" [cursor=pointer]: Authorize'
        request: 1
        nth: 0
      e109:
        line: '''button "PUT /bookings/{id}/seats Set the number of seats" '''
        request: 1
        nth: 0
  - calls:
      - name: browser_type
        arguments:
          target: e186
          text: "10"
      - name: browser_type
        arguments:
          target: e193
          text: "63"
      - name: browser_wait_for
        arguments:
          time: 0.5
      - name: browser_click
        arguments:
          target: e214
      - name: browser_find
        arguments:
          text: Response body
    refs:
      e186:
        line: textbox "seats"
        request: 2
        nth: 0
      e193:
        line: textbox "id"
        request: 2
        nth: 0
      e214:
        line: button "Execute" [cursor=pointer]
        request: 2
        nth: 0
  - text: Authorized with the key and set booking 63 (Design, Cedar) to 10 seats.
