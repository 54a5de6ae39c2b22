import { toFailure } from '../base/failure.ts';
import { answerText } from '../chat/answer-text.ts';
import type { Turn } from './turn.ts';

/** Logs a turn's prompt, where it went, its answer and how it ended. */
export async function loggedTurn(turn: Turn, write: (turn: Turn) => Promise<void>): Promise<void> {
  const { prompt, answer, tab, signal } = turn;
  turn.log({ type: 'transcript', role: 'user', text: prompt.text });
  // A model may read the log.
  const url = (await turn.host.mayRead(tab.url)) ? tab.url : undefined;
  turn.log({ type: 'routing', model: answer.read().model, tab_id: tab.id, url });
  let name = 'turn_finished';
  try {
    await write(turn);
  } catch (error) {
    name = signal.aborted ? 'turn_stopped' : 'turn_failed';
    if (!signal.aborted) turn.log({ type: 'error', ...toFailure(error) });
    throw error;
  } finally {
    const text = answerText(answer.read());
    if (text) turn.log({ type: 'transcript', role: 'assistant', text });
    turn.log({ type: 'lifecycle', name });
  }
}
