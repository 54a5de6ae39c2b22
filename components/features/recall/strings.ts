export const recallStrings = {
  recallTitle: 'Recall',
  recallHint:
    'Ask “Where did I read about…?” to search the pages that you summarized, asked about or kept. They stay on this device.',
  recallKeep: 'Keep this page for recall',
  recallShow: 'See the pages that you can recall',
  recallCount: 'Pages: {count}',
  recallFind: 'Find a title or site',
  recallForget: 'Forget {title}',
  recallForgotten: 'Forgot {title}.',
  recallClear: 'Forget all',
  recallClearSure: 'Yes, forget them all',
  recallMore: 'Show more',
};
