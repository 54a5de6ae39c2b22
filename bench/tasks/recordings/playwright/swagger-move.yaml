played:
  passed: true
  requests: 4
  tokens: 19375
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          text: move
  - calls:
      - name: browser_click
        arguments:
          target: e96
      - name: browser_click
        arguments:
          target: role=button[name='Try it out']
      - name: browser_find
        arguments:
          regex: textbox|combobox|Execute
    refs:
      e96:
        line: '''button "POST /bookings/{id}/move Move a booking to another room" '''
        request: 1
        nth: 0
  - calls:
      - name: browser_type
        arguments:
          target: e158
          text: "41"
      - name: browser_select_option
        arguments:
          target: e151
          values:
            - Cedar
      - name: browser_wait_for
        arguments:
          time: 0.5
      - name: browser_click
        arguments:
          target: e181
      - name: browser_find
        arguments:
          text: Response body
    refs:
      e158:
        line: textbox "id"
        request: 2
        nth: 0
      e151:
        line: combobox
        request: 2
        nth: 1
      e181:
        line: button "Execute" [cursor=pointer]
        request: 2
        nth: 0
  - text: Booking 41 (Sales, 8 seats) is now in Cedar.
