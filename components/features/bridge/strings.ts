export const bridgeStrings = {
  bridgeTitle: 'Coding agents',
  bridgeAbout:
    'A coding agent can work in the tabs that you allow, through the MCP server “sidelong bridge”.',
  bridgeUrl: 'Bridge URL',
  bridgeToken: 'Pairing token',
  bridgeTokenSaved: 'Saved',
  bridgeTokenHint: 'To see it, run',
  bridgeConnect: 'Connect the bridge',
  bridgeDisconnect: 'Disconnect',
  bridgeState_off: 'Off',
  bridgeState_waiting: 'Waiting for the bridge. Your coding agent starts it.',
  bridgeState_connected: 'Bridge connected',
  bridgeFolder: 'Site memory follows the folder {name}.',
  bridgeConflicts:
    'The folder {name} is not loaded, since these files changed both there and here: {paths}. Discard your changes under Site memory, or have the agent call storage.sync.',
  bridgeUsing: 'Coding agent: {name}',
  bridgeAsks: 'The coding agent asks',
  bridgeStop: 'Stop the coding agent’s call',
  bridgeCoversTurn: 'One yes covers the ordinary clicks and typing here until the agent pauses for a minute.',
  bridgeForeignText: 'The agent has read {sources}. Check that {receiver} may have what is shown here.',
  bridgeForeignAction: 'The agent has read {sources}. {receiver} can see what it does on its page.',
};
