// What other features may use.
export { startPathOf } from './lesson/compile.ts';
export type { Picked } from './recorder/protocol.ts';
export { isProven } from './replay/proof.ts';
export { Sheets } from './replay/sheets.ts';
export { TEACH_TOPIC } from './replay/topic.ts';
