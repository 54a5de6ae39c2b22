// What other features may use.
export { ACTING_TOOLS } from './acting-tools.ts';
export { announceSelection, editableAt, selectAllText } from './dom/editing.ts';
export { firePaste } from './dom/events.ts';
export type { Intent } from './primitives/protocol.ts';
export { comeToRest } from './tools/attempt-action.ts';
export { describeTab, going, runtimeId } from './tools/browser-tools.ts';
export { withRefs } from './tools/by-name.ts';
export { need } from './tools/define.ts';
export type { Driver } from './tools/driver.ts';
export { linkAt } from './tools/link.ts';
