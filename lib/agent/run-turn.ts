import { hasAdded } from '../chat/added-schema.ts';
import { loggedTurn } from './logged-turn.ts';
import type { Turn } from './turn.ts';

/** Writes the answer to one prompt. */
export function runTurn(turn: Turn): Promise<void> {
  return loggedTurn(turn, answer);
}

/** Each way of answering loads only when it is needed. */
async function answer(turn: Turn): Promise<void> {
  const { model, prompt } = turn;
  if (prompt.call) return (await import('./direct-call.ts')).callDirectly(turn, prompt.call);
  if (!model) return (await import('../features/reading/extractive-turn.ts')).answerWithoutModel(turn);
  if (prompt.intent === 'summarize')
    return (await import('../features/reading/summarize.ts')).summarize({ ...turn, model });
  if (hasAdded(prompt))
    return (await import('../features/reading/added-turn.ts')).answerAboutAdded({ ...turn, model });
  return (await import('./converse.ts')).converse({ ...turn, model });
}
