export const privateChatStrings = {
  privateBanner: 'Private chat. Nothing is saved.',
  privateEnd: 'End private chat',
};
