played:
  passed: true
  requests: 3
  tokens: 7308
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: nx16
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Try it out
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: nx4
          policy_exception_report: no stored actions
    refs:
      nx16:
        line: button "PUT /bookings/{id}/seats Set the number of seats" collapsed
        request: 0
        nth: 0
      nx4:
        line: button "Authorize"
        request: 0
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: nx31
              value: desk-2291
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: nx32
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: nx29
          policy_exception_report: no stored actions
      - name: form_fill
        arguments:
          fields:
            - ref: nx22
              value: "10"
            - ref: nx24
              value: "63"
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: nx28
          policy_exception_report: no stored actions
    refs:
      nx31:
        line: textbox "Value:" focused
        request: 1
        nth: 0
      nx32:
        line: button "Apply credentials"
        request: 1
        nth: 0
      nx29:
        line: button "close modal"
        request: 1
        nth: 0
      nx22:
        line: textbox "seats"
        request: 1
        nth: 0
      nx24:
        line: textbox "id"
        request: 1
        nth: 0
      nx28:
        line: button "Execute"
        request: 1
        nth: 0
  - text: Authorized with your key and set booking 63 (Design, Cedar) to 10 seats.
