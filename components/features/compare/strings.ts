export const compareStrings = {
  compareAsTable: 'As a table, with a row for each tab',
  compareHint: 'Put a question to the open tabs',
  compareNoTabs: 'Open the pages to compare in other tabs first.',
  compareExport: 'Export the table with its sources',
};
