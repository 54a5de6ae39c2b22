// What other features may use.
export { ACTING_TOOLS } from './acting-tools.ts';
export type { Intent } from './primitives/protocol.ts';
export { describeTab, runtimeId } from './tools/browser-tools.ts';
export type { Driver } from './tools/driver.ts';
