/** What an empty chat shows. */
export const chatStrings = {
  greeting: 'Ask about this page, or start with a summary.',
  recent: 'Recent on this site',
  summarize: 'Summarize this page',
  conversation: 'Conversation',
  message: 'Message',
  placeholder: 'Ask about this page…',
  placeholderSite: 'Ask about this site…',
  greetingSite: 'Ask anything about this site.',
  send: 'Send',
  stop: 'Stop',
  jump: 'Jump to the end',
  attach: 'Attach files',
  dropHere: 'Drop images or documents',
};
