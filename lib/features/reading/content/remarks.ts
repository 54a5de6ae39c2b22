/** The built-in reader's own words in an answer. They are stored in English, and a view may translate them. */
export const REMARKS = {
  remarkNotOnPage: 'This page does not seem to answer that.',
  remarkNotOnSite: 'This site does not seem to answer that.',
  remarkOtherWords: 'Try the words that it would use.',
  remarkClosest: 'This comes closest:',
  remarkUnmentioned: 'The page does not mention:',
  remarkNoSentences: 'This page has no sentences to summarize.',
};
