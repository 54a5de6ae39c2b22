export const preferenceStrings = {
  wishesTitle: 'Your instructions',
  wishesEverywhere: 'On all sites',
  wishesOnSite: 'On {site}',
  wishesFor: 'They apply',
  wishesText: 'Standing instructions',
  wishesExample: 'Such as: I am a nurse. Be brief, and use metric units.',
  wishesLanguage: 'Answer in',
  wishesAnyLanguage: 'The language of my question',
  wishesAsEverywhere: 'As on all sites',
};
