export const reportStrings = {
  reportNote: 'Generated content. Do not enter passwords here.',
  reportDownload: 'Download',
  reportRemoveLauncher: 'Remove launcher',
  reportOpenLink: 'Open this link in a new tab?',
  reportOpen: 'Open',
  reportCancel: 'Cancel',
  reportImport: 'Import a report',
  reportImported: 'Saved {paths}. Ask the assistant to open it.',
};
