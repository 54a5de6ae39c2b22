played:
  passed: true
  requests: 5
  tokens: 24096
  approvals: 0
turns:
  - calls:
      - name: browser_find
        arguments:
          regex: /fax|search/i
  - calls:
      - name: browser_type
        arguments:
          target: e42
          text: fax
      - name: browser_wait_for
        arguments:
          time: 1
      - name: browser_find
        arguments:
          regex: /fax|matches/i
    refs:
      e42:
        line: searchbox
        request: 1
        nth: 0
  - calls:
      - name: browser_click
        arguments:
          target: e123
      - name: browser_click
        arguments:
          target: role=article >> internal:has-text="Fax machine"i >> role=button[name=/edit/i]
      - name: browser_click
        arguments:
          target: role=button[name=/delete this/i]
    refs:
      e123:
        line: link "Fax machine" [cursor=pointer]
        request: 2
        nth: 0
  - calls:
      - name: browser_handle_dialog
        arguments:
          accept: true
      - name: browser_wait_for
        arguments:
          time: 2
      - name: browser_find
        arguments:
          regex: /fax|matches/i
  - text: Deleted the "Fax machine" page.
