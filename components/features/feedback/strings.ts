export const feedbackStrings = {
  rateUp: 'Helpful',
  rateDown: 'Not helpful',
  contact: 'Contact us',
  contactHint: 'This conversation goes with your message.',
  contactVisitor: 'Me',
  contactAssistant: 'Assistant',
};
