played:
  passed: true
  requests: 7
  tokens: 17013
  approvals: 1
turns:
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: qo7
              value: Northwind
          policy_exception_report: no stored actions
    refs:
      qo7:
        line: searchbox focused
        request: 0
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: qo30
          policy_exception_report: no stored actions
    refs:
      qo30:
        line: button "1 matches" collapsed
        request: 1
        nth: 0
  - calls:
      - name: pointer_click
        arguments:
          ref: qo24
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: qo19
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: Edit this tiddler
          policy_exception_report: no stored actions
    refs:
      qo24:
        line: button "close"
        request: 0
        nth: 0
      qo19:
        line: link "Printer contract"
        request: 0
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: qo94
              value: owner
            - ref: qo96
              value: Facilities
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: qo97
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: qo56
          policy_exception_report: no stored actions
    refs:
      qo94:
        line: textbox "field name"
        request: 3
        nth: 0
      qo96:
        line: textbox "field value"
        request: 3
        nth: 0
      qo97:
        line: button "add"
        request: 3
        nth: 1
      qo56:
        line: button "Confirm changes to this tiddler"
        request: 3
        nth: 0
  - calls:
      - name: form_fill
        arguments:
          fields:
            - ref: field value
              value: Facilities
          policy_exception_report: no stored actions
      - name: page_snapshot
        arguments:
          query: add
  - calls:
      - name: pointer_click
        arguments:
          ref: qo102
          policy_exception_report: no stored actions
      - name: pointer_click
        arguments:
          ref: qo56
          policy_exception_report: no stored actions
    refs:
      qo102:
        line: button "add"
        request: 5
        nth: 2
      qo56:
        line: button "Confirm changes to this tiddler"
        request: 3
        nth: 0
  - text: Printer contract is the page that mentions Northwind. I added the field `owner` = `Facilities` and saved it (the saved view does not display fields).
