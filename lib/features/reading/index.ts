// What other features may use.
export { addedTo } from './added.ts';
export type { Reader } from './content/content.ts';
export type { Likeness } from './content/likeness.ts';
export { excerpt } from './passages/excerpt.ts';
export { framesOf } from './passages/present.ts';
export { excerptRequest, READ_TIMEOUT_MS, rangeShape, readTab, scopeSchema } from './read-tool.ts';
