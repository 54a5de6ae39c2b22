played:
  passed: true
  requests: 4
  tokens: 18444
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: /control panel|settings|title/i
  - calls:
      - name: browser_click
        arguments:
          target: e26
      - name: browser_find
        arguments:
          regex: Office handbook|How we work
    refs:
      e26:
        line: button "control panel" [cursor=pointer]
        request: 1
        nth: 0
  - calls:
      - name: browser_type
        arguments:
          target: e163
          text: Team handbook
      - name: browser_type
        arguments:
          target: e168
          text: Ask here first
      - name: browser_wait_for
        arguments:
          time: 3
    refs:
      e163:
        line: "textbox : Office handbook"
        request: 2
        nth: 0
      e168:
        line: "textbox : How we work"
        request: 2
        nth: 0
  - text: The wiki's title is now "Team handbook" and its subtitle "Ask here first".
