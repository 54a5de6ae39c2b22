export const commonStrings = {
  title: 'Sidelong',
  back: 'Back',
  dismiss: 'Dismiss',
  loading: 'Loading…',
  loadFailed: 'This part of Sidelong could not be loaded. Check the connection, then reload the page.',
  newChat: 'New chat',
  history: 'History',
  settings: 'Settings',
  models: 'Connect a model',
  changeModel: 'Change model',
  noModel: 'Built-in reader',
};
