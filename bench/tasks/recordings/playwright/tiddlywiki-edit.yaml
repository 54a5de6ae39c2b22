played:
  passed: true
  requests: 5
  tokens: 25167
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: /travel policy|hotel|edit/i
  - calls:
      - name: browser_click
        arguments:
          target: e97
      - name: browser_click
        arguments:
          target: role=button[name='Edit this tiddler'] >> nth=1
      - name: browser_find
        arguments:
          regex: /hotel|Confirm|Draft of/i
    refs:
      e97:
        line: link "Travel policy" [cursor=pointer]
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: f1e2
      - name: browser_evaluate
        arguments:
          target: f1e2
          function: (el) => el.value
    refs:
      f1e2:
        line: 'textbox "Type the text for this tiddler" : Book trains in second class. Hotels may cost 120 euros a night.'
        request: 2
        nth: 0
  - calls:
      - name: browser_type
        arguments:
          target: f1e2
          text: Book trains in second class. Hotels may cost 150 euros a night.
      - name: browser_click
        arguments:
          target: e158
      - name: browser_wait_for
        arguments:
          time: 2
      - name: browser_find
        arguments:
          text: Hotels
    refs:
      f1e2:
        line: 'textbox "Type the text for this tiddler" : Book trains in second class. Hotels may cost 120 euros a night.'
        request: 2
        nth: 0
      e158:
        line: button "Confirm changes to this tiddler" [cursor=pointer]
        request: 2
        nth: 0
  - text: The travel policy now says hotels may cost 150 euros a night; the rest is unchanged.
