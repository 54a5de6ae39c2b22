export const privateChatStrings = {
  private_banner: 'Private chat. Nothing is saved.',
  private_end: 'End private chat',
};
