export const commonStrings = {
  title: 'Sidelong',
  back: 'Back',
  dismiss: 'Dismiss',
  loading: 'Loading…',
  loadFailed: 'Part of the chat could not be loaded. Check your connection.',
  closeChat: 'Close chat',
  newChat: 'New chat',
  history: 'History',
  settings: 'Settings',
  models: 'Connect a model',
  changeModel: 'Change model',
  noModel: 'Built-in reader',
};
