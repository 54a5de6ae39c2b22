import { toFailure } from '../base/failure.ts';
import { answerText } from '../chat/answer-text.ts';
import { logEvent } from '../tools/log.ts';
import type { Turn } from './turn.ts';

/** Logs a turn's prompt, where it went, its answer and how it ended. */
export async function loggedTurn(turn: Turn, write: (turn: Turn) => Promise<void>): Promise<void> {
  const { prompt, answer, tab, signal } = turn;
  logEvent(turn, { type: 'transcript', role: 'user', text: prompt.text });
  logEvent(turn, { type: 'routing', model: answer.read().model, tab_id: tab.id, url: tab.url });
  let name = 'turn_finished';
  try {
    await write(turn);
  } catch (error) {
    name = signal.aborted ? 'turn_stopped' : 'turn_failed';
    if (!signal.aborted) logEvent(turn, { type: 'error', ...toFailure(error) });
    throw error;
  } finally {
    const text = answerText(answer.read());
    if (text) logEvent(turn, { type: 'transcript', role: 'assistant', text });
    logEvent(turn, { type: 'lifecycle', name });
  }
}
