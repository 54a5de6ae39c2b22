played:
  passed: true
  requests: 6
  tokens: 13041
  approvals: 2
turns:
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: jq7
              value: expense
          policy_exception_report: no stored actions
    refs:
      jq7:
        line: searchbox focused
        request: 0
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: jq27
          policy_exception_report: no stored actions
    refs:
      jq27:
        line: link "Expense policy"
        request: 1
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: jq33
          policy_exception_report: no stored actions
    refs:
      jq33:
        line: button "Edit this tiddler"
        request: 2
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: jq47
          policy_exception_report: no stored actions
      - name: form_fill
        arguments:
          fields:
            - ref: jq50
              value: Finance
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: jq52
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: jq44
          policy_exception_report: no stored actions
    refs:
      jq47:
        line: button "tc image close icon"
        request: 3
        nth: 1
      jq50:
        line: textbox "tag name"
        request: 3
        nth: 0
      jq52:
        line: button "add"
        request: 3
        nth: 0
      jq44:
        line: button "Confirm changes to this tiddler"
        request: 3
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: jq91
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: jq44
          policy_exception_report: no stored actions
    refs:
      jq91:
        line: button "add"
        request: 4
        nth: 0
      jq44:
        line: button "Confirm changes to this tiddler"
        request: 3
        nth: 0
  - text: The Expense policy page is now tagged Finance and Policy; Outdated is removed.
