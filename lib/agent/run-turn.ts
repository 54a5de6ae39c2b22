import { SidelongError } from '../base/failure.ts';
import { loggedTurn } from './logged-turn.ts';
import type { Turn } from './turn.ts';

/** Writes the answer to one prompt. */
export function runTurn(turn: Turn): Promise<void> {
  return loggedTurn(turn, async (logged) => {
    await answer(logged);
    for (const hooks of logged.hooks) await hooks.closing?.(logged);
  });
}

/** Each way of answering loads only when it is needed. */
async function answer(turn: Turn): Promise<void> {
  const { model, prompt } = turn;
  if (prompt.call) return (await import('./direct-call.ts')).callDirectly(turn, prompt.call);
  for (const { instructionsFor } of turn.hooks)
    if (instructionsFor) turn.hooks = [...turn.hooks, { instructions: await instructionsFor(prompt.page) }];
  for (const hooks of turn.hasRead ? [] : turn.hooks) {
    const answering = hooks.answer?.(turn);
    if (answering) return answering;
  }
  if (!model)
    throw new SidelongError('model_needed', 'Answering takes a language model. Connect one in Settings.');
  return (await import('./converse.ts')).converse({ ...turn, model });
}
