export const widgetStrings = {
  openChat: 'Open chat',
  closeChat: 'Close chat',
  chat: 'Chat',
  chatNotLoaded: 'The chat could not be loaded. Reload the page to try again.',
};
