export const actingStrings = {
  fileChooseAgain: 'Choose {name} again, to put it in the page’s field.',
  fileUnusable: 'That is another file, cannot be read, or is over 20 MB.',
  fileCancel: 'Cancel',
};

export const planStrings = {
  planLabel: 'Plan',
  planProgress: '{done} of {count} done',
};
