played:
  passed: true
  requests: 2
  tokens: 2859
  approvals: 1
turns:
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: gh9
              value: 2031-05-07 14:30
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: gh12
          policy_exception_report: no stored actions
    refs:
      gh9:
        line: textbox "Briefing call" = "2031-05-05 09:00" readonly
        request: 0
        nth: 0
      gh12:
        line: button "Save"
        request: 0
        nth: 0
  - text: Saved with the briefing call on 7 May 2031 at 14:30.
