import { prefetch } from '../calls.ts';
import { requestStep } from '../step.ts';
import type { ModelTurn } from '../turn.ts';
import { readActiveTab } from './read-tool.ts';

/** Reads first and then asks once, with no tools, so that it works on every model. */
export async function summarize(turn: ModelTurn): Promise<void> {
  await prefetch(turn, readActiveTab, {});
  await requestStep(turn);
}
