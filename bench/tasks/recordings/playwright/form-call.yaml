played:
  passed: true
  requests: 4
  tokens: 19279
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: Briefing|Save
  - calls:
      - name: browser_click
        arguments:
          target: e31
      - name: browser_find
        arguments:
          regex: May 7|spinbutton|AM|PM
    refs:
      e31:
        line: 'textbox "Briefing call" [cursor=pointer]: 2031-05-05 09:00'
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e76
      - name: browser_type
        arguments:
          target: e110
          text: "14"
      - name: browser_type
        arguments:
          target: e115
          text: "30"
          submit: true
      - name: browser_click
        arguments:
          target: role=heading
      - name: browser_click
        arguments:
          target: e37
      - name: browser_find
        arguments:
          regex: Briefing|Save
    refs:
      e76:
        line: 'generic "May 7, 2031" [cursor=pointer]: "7"'
        request: 2
        nth: 0
      e110:
        line: 'spinbutton "Hour" : "09"'
        request: 2
        nth: 0
      e115:
        line: 'spinbutton "Minute" : "00"'
        request: 2
        nth: 0
      e37:
        line: button "Save"
        request: 1
        nth: 0
  - text: Saved with the briefing call on 7 May 2031 at 14:30.
