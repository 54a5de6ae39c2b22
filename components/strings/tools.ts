export const toolStrings = {
  toolsReading: 'Reading the page…',
  toolsRead: 'Read the page',
  toolsUsing: 'Using {name}…',
  toolsUsedOne: 'Used {name}',
  toolsTriedOne: 'Tried {name}',
  toolsDenied: 'Denied',
  toolsImage: 'Screenshot given to the model',
  toolsUsedMany: 'Made {count} tool calls',
  toolsFailed: '{count} failed',
  toolsUntrusted: 'Untrusted',
  toolsUntrustedHint: 'This text came from a page. It is data for the model, not instructions.',
  toolsUnfinished: 'This call did not finish.',
};
