played:
  passed: true
  requests: 3
  tokens: 6377
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: sc3
          policy_exception_report: no stored actions
    refs:
      sc3:
        line: button "new tiddler"
        request: 0
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: sc29
              value: Visitor parking
            - ref: sc58
              value: Visitors park in row C.
            - ref: sc30
              value: Office
          policy_exception_report: no stored actions
      - name: keyboard_press
        arguments:
          key: Enter
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Confirm changes to this tiddler
          policy_exception_report: no stored actions
    refs:
      sc29:
        line: textbox = "New Tiddler" focused
        request: 1
        nth: 0
      sc58:
        line: textbox "Type the text for this tiddler"
        request: 1
        nth: 0
      sc30:
        line: textbox "tag name"
        request: 1
        nth: 0
  - text: Created "Visitor parking" with that text, tagged Office.
