export const widgetStrings = {
  openChat: 'Open chat',
  chat: 'Chat',
  chatNotLoaded: 'The chat could not be loaded.',
  chatRetry: 'Retry',
};
