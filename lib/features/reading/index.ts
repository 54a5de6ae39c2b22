// What other features may use.
export { addedTo } from './added.ts';
export type { Reader } from './content/content.ts';
export { framesOf } from './passages/present.ts';
export { READ_TIMEOUT_MS, readTab, scopeSchema } from './read-tool.ts';
