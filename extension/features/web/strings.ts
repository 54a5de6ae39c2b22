export const webStrings = {
  allow_search: 'Allow web search',
  withdraw_search: 'Turn off web search',
  allow_tabGroups: 'Name the group of Sidelong’s tabs',
  withdraw_tabGroups: 'Stop naming the group of tabs',
};
