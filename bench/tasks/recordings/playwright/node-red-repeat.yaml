played:
  passed: true
  requests: 6
  tokens: 48793
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_click
        arguments:
          target: e24
      - name: browser_snapshot
        arguments:
          target: e36
      - name: browser_click
        arguments:
          target: svg >> text="Weekly" >> xpath=../..
          doubleClick: true
      - name: browser_wait_for
        arguments:
          time: 1
      - name: browser_find
        arguments:
          regex: Repeat|every|Done|interval|hours|Weekly
    refs:
      e24:
        line: link "Reports" [cursor=pointer]
        request: 1
        nth: 0
      e36:
        line: img
        request: 1
        nth: 0
  - calls:
      - name: browser_select_option
        arguments:
          target: e622
          values:
            - hours
      - name: browser_type
        arguments:
          target: e617
          text: "12"
      - name: browser_snapshot
        arguments:
          target: e615
      - name: browser_click
        arguments:
          target: e533
      - name: browser_click
        arguments:
          target: e8
      - name: browser_find
        arguments:
          regex: /deploy|Weekly/i
    refs:
      e622:
        line: combobox [cursor=pointer]
        request: 2
        nth: 1
      e617:
        line: spinbutton
        request: 2
        nth: 0
      e615:
        line: generic
        request: 2
        nth: 39
      e533:
        line: button "Done" [cursor=pointer]
        request: 2
        nth: 0
      e8:
        line: link "Deploy"
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e533
      - name: browser_click
        arguments:
          target: e8
      - name: browser_find
        arguments:
          regex: /deploy/i
    refs:
      e533:
        line: button "Done" [cursor=pointer]
        request: 2
        nth: 0
      e8:
        line: link "Deploy"
        request: 3
        nth: 0
  - calls:
      - name: browser_find
        arguments:
          text: Morning
      - name: browser_click
        arguments:
          target: e688
      - name: browser_find
        arguments:
          regex: /deploy/i
    refs:
      e688:
        line: button "Confirm deploy" [cursor=pointer]
        request: 4
        nth: 0
  - text: Weekly now repeats every 12 hours, and the deploy succeeded. Node-RED warned that Morning and Evening in the Reminders flow are not properly configured; I left them as they were and confirmed the deploy.
