export const addedStrings = {
  addedSelection: 'Selection: {text}',
  addedTooMany: 'A message can have at most {count} tabs.',
  menuSummarizePage: 'Summarize this page',
  menu_summarize: 'Summarize',
  menu_explain: 'Explain',
  menu_translate: 'Translate',
  menu_ask: 'Ask',
  prompt_summarize: 'Summarize the selected text',
  prompt_explain: 'Explain the selected text',
  prompt_translate:
    'Translate the selected text into {language}, or into English if it is already in {language}',
  prompt_translateToEnglish: 'Translate the selected text into English',
  neverReadTitle: 'Reading',
  neverRead: 'Never read this site',
  neverReadHint: 'Sidelong takes no text from {site}, not even a selection.',
  neverReadList: 'Sites that are never read',
  neverReadRemove: 'Allow reading {site}',
};
