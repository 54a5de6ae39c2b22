played:
  passed: true
  requests: 3
  tokens: 6244
  approvals: 3
turns:
  - calls:
      - name: pointer_click
        arguments:
          ref: hd24
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: hd17
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: more
          policy_exception_report: no stored actions
    refs:
      hd24:
        line: button "close"
        request: 0
        nth: 0
      hd17:
        line: link "Fax machine"
        request: 0
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: hd29
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Delete this tiddler
          policy_exception_report: no stored actions
    refs:
      hd29:
        line: button "Edit this tiddler"
        request: 1
        nth: 0
  - text: Deleted the "Fax machine" page.
