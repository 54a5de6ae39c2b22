// What other features may use.
export type { Picked } from './recorder/protocol.ts';
export { Sheets } from './replay/sheets.ts';
export { TEACH_TOPIC } from './replay/topic.ts';
export { readAmount } from './table/numbers.ts';
