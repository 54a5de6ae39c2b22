// What other features may use.
export { languageName, ownLanguage, wishesOn } from './wishes.ts';
