export const checkStrings = {
  quotationsUnsupported: 'Not found in the text that was read:',
  claimUnsupported: 'Not in the cited passage: {missing}',
  citationsMatched: 'The model cited nothing, so its sentences were matched to the page by their words.',
};
