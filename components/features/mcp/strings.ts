export const mcpStrings = {
  mcpTitle: 'MCP servers',
  mcpAbout: 'Give the assistant the tools of a remote server. You see and approve what each call sends.',
  mcpAdd: 'Add a server',
  mcpName: 'Server name (optional)',
  mcpUrl: 'Server URL',
  mcpHeaders: 'Headers, one a line',
  mcpSave: 'Add',
  mcpCancel: 'Cancel',
  mcpConnecting: 'Connecting…',
  mcpRefresh: 'Refresh the tools of {name}',
  mcpRemove: 'Remove {name}',
  mcpToolCount: '{on} of {count} tools on',
};
