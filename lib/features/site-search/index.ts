// What other features may use.
export { partsOf, postingsOf, strongest } from './files/build.ts';
export { type IndexedPage, PASSAGES_PER_PART, partSchema, WEIGHTS } from './files/format.ts';
export type { Searchable } from './files/searchable.ts';
export { searchIndex } from './search.ts';
export { passagesWithin, toPassage } from './tool.ts';
