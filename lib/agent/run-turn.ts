import type { Turn } from './turn.ts';

/** Writes the answer to one prompt. Each way of answering loads only when it is needed. */
export async function runTurn(turn: Turn): Promise<void> {
  const { model, prompt } = turn;
  if (!model) return (await import('./reading/extractive-turn.ts')).answerWithoutModel(turn);
  if (prompt.intent === 'summarize')
    return (await import('./reading/summarize.ts')).summarize({ ...turn, model });
  return (await import('./converse.ts')).converse({ ...turn, model });
}
