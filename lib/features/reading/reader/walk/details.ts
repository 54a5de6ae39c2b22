// All that a walk needs beyond plain prose. The widget loads it when a page first has any of it.
export { insideFrame, noteMedia } from './embeds.ts';
export { fieldText } from './fields.ts';
export { labelOf, openerFinder } from './folds.ts';
export { enterScript, joinPrice } from './numbers.ts';
export { writeHiddenTick, writeSign } from './signs.ts';
export { enterTable, tableAround } from './tables.ts';
