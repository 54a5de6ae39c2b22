export const pageToolStrings = {
  pageTools: 'Page tools ({count})',
  pageToolReadOnly: 'Read-only',
  pageToolPrompt: 'Use the tool "{name}" to ',
  agentActing: 'Sidelong is acting on this page',
};
