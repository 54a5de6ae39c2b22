export const markdownStrings = {
  copyDone: 'Copied',
  copyFailed: 'Could not copy. Select the text and copy it instead.',
  markdownCopyCode: 'Copy code',
  markdownTask: 'Done',
  markdownLoadImage: 'Load image from {host}',
  markdownImageFailed: 'The image did not load. Open it on {host}',
};
