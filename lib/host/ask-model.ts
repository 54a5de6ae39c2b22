import { SidelongError } from '../base/failure.ts';
import { wholeAnswer } from '../models/whole-answer.ts';
import type { Host } from './host.ts';

/** One request to the chosen model, outside any conversation. It has no tools, so all that it can give is text. */
export async function askModel(
  host: Host,
  system: string,
  text: string,
  signal: AbortSignal,
): Promise<string> {
  const chosen = await host.chosenModel();
  if (!chosen)
    throw new SidelongError('model_needed', 'This takes a language model. Connect one in Settings.');
  const model = await host.openModel(chosen.choice, chosen.access);
  const sleepAgain = host.stayAwake();
  const request = { system, messages: [{ role: 'user' as const, text }], tools: [] };
  const answer = await wholeAnswer(model.stream(request, signal)).finally(sleepAgain);
  if (answer.reason === 'length')
    throw new SidelongError('answer_too_long', 'The model reached its limit for the length of an answer.');
  return answer.text;
}
