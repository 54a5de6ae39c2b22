played:
  passed: true
  requests: 3
  tokens: 7121
  approvals: 1
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: tz24
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: tz20
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Edit this tiddler
          policy_exception_report: no stored actions
    refs:
      tz24:
        line: button "close"
        request: 0
        nth: 0
      tz20:
        line: link "Travel policy"
        request: 0
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: tz78
              value: Book trains in second class. Hotels may cost 150 euros a night.
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: tz46
          policy_exception_report: no stored actions
    refs:
      tz78:
        line: textbox "Type the text for this tiddler" = "Book trains in second class. Hotels may cost 120 euros a night."
        request: 1
        nth: 0
      tz46:
        line: button "Confirm changes to this tiddler"
        request: 1
        nth: 0
  - text: The travel policy now says "Hotels may cost 150 euros a night." The rest is unchanged.
