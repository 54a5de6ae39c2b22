import MiniSearch, { type Options } from 'minisearch';
import { words } from '../../lib/base/search/terms.ts';

const tokenize: (text: string) => string[] = MiniSearch.getDefault('tokenize');

export const MINI_OPTIONS: Options = {
  fields: ['title', 'text'],
  storeFields: ['url', 'text'],
  // Its own tokenizer finds no words in Chinese.
  tokenize: (text) => (/\p{sc=Han}/u.test(text) ? words(text) : tokenize(text)),
  searchOptions: { fuzzy: (term) => term.length > 4 && 0.2, prefix: (term) => term.length > 4 },
};
