played:
  passed: true
  requests: 3
  tokens: 5631
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: yc14
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Try it out
          policy_exception_report: no stored actions
    refs:
      yc14:
        line: button "POST /bookings/{id}/move Move a booking to another room" collapsed
        request: 0
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: yc22
              value: Cedar
            - ref: yc24
              value: "41"
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: yc29
          policy_exception_report: no stored actions
    refs:
      yc22:
        line: 'combobox = "Atlas" options: "Atlas" "Birch" "Cedar"'
        request: 1
        nth: 0
      yc24:
        line: textbox "id"
        request: 1
        nth: 0
      yc29:
        line: button "Execute"
        request: 1
        nth: 0
  - text: Booking 41 (Sales, 8 seats) is now in Cedar.
