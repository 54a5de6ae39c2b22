export const commonStrings = {
  title: 'Sidelong',
  back: 'Back',
  dismiss: 'Dismiss',
  loading: 'Loading…',
  loadFailed: 'This part of Sidelong could not be loaded. Check the connection, then reload the page.',
  newChat: 'New chat',
  history: 'History',
  settings: 'Settings',
  noModel: 'Built-in reader',
};
