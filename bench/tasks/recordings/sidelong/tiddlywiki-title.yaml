played:
  passed: true
  requests: 3
  tokens: 6266
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: ku4
          policy_exception_report: no stored actions
    refs:
      ku4:
        line: button "control panel"
        request: 0
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: ku44
              value: Team handbook
            - ref: ku47
              value: Ask here first
          policy_exception_report: no stored actions
    refs:
      ku44:
        line: textbox = "Office handbook"
        request: 1
        nth: 0
      ku47:
        line: textbox = "How we work"
        request: 1
        nth: 0
  - text: The wiki's title is now "Team handbook" and its subtitle "Ask here first".
