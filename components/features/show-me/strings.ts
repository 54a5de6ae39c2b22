export const showMeStrings = {
  stepOf: 'Step {number} of {count}',
  stepNext: 'Next',
  stepEnd: 'End',
};
