played:
  passed: true
  requests: 4
  tokens: 20857
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_click
        arguments:
          target: e23
      - name: browser_find
        arguments:
          regex: textbox|Confirm
    refs:
      e23:
        line: button "new tiddler" [cursor=pointer]
        request: 1
        nth: 0
  - calls:
      - name: browser_type
        arguments:
          target: e130
          text: Visitor parking
      - name: browser_type
        arguments:
          target: f1e2
          text: Visitors park in row C.
      - name: browser_type
        arguments:
          target: e136
          text: Office
          submit: true
      - name: browser_click
        arguments:
          target: e127
      - name: browser_wait_for
        arguments:
          time: 2
      - name: browser_find
        arguments:
          text: Visitor
    refs:
      e130:
        line: "textbox : New Tiddler"
        request: 2
        nth: 0
      f1e2:
        line: textbox "Type the text for this tiddler"
        request: 2
        nth: 0
      e136:
        line: textbox "tag name"
        request: 2
        nth: 0
      e127:
        line: button "Confirm changes to this tiddler" [cursor=pointer]
        request: 2
        nth: 0
  - text: Created "Visitor parking" with that text, tagged Office.
