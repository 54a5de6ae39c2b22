played:
  passed: true
  requests: 6
  tokens: 33454
  approvals: 0
turns:
  - calls:
      - name: browser_snapshot
        arguments: {}
  - calls:
      - name: browser_type
        arguments:
          target: e42
          text: Northwind
      - name: browser_wait_for
        arguments:
          time: 1
      - name: browser_find
        arguments:
          text: matches
    refs:
      e42:
        line: searchbox
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e127
      - name: browser_click
        arguments:
          target: article:has-text('Printer contract') >> role=button[name='Edit this tiddler']
      - name: browser_snapshot
        arguments:
          target: role=main
    refs:
      e127:
        line: link "Printer contract" [cursor=pointer]
        request: 2
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e142
      - name: browser_type
        arguments:
          target: role=textbox[name='field name']
          text: owner
      - name: browser_type
        arguments:
          target: role=textbox[name='field value']
          text: Facilities
      - name: browser_find
        arguments:
          regex: field value|Confirm changes
    refs:
      e142:
        line: button "Edit this tiddler" [cursor=pointer]
        request: 3
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e367
      - name: browser_find
        arguments:
          text: owner
      - name: browser_click
        arguments:
          target: e192
      - name: browser_wait_for
        arguments:
          time: 2
      - name: browser_find
        arguments:
          text: Leased
    refs:
      e367:
        line: button "add" [cursor=pointer]
        request: 4
        nth: 0
      e192:
        line: button "Confirm changes to this tiddler" [cursor=pointer]
        request: 4
        nth: 0
  - text: '"Printer contract" mentions Northwind. I added the field owner = Facilities and saved it.'
