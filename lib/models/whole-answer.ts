import { ModelError, type ModelEvent } from './model.ts';

export type WholeAnswer = Extract<ModelEvent, { type: 'finish' }> & { text: string };

/** Reads a model's events to their end. `onEvent` sees those before it. */
export async function wholeAnswer(
  events: AsyncIterable<ModelEvent>,
  onEvent?: (event: Exclude<ModelEvent, { type: 'finish' }>) => void,
): Promise<WholeAnswer> {
  let text = '';
  for await (const event of events) {
    if (event.type === 'finish') return { ...event, text };
    if (event.type === 'text') text += event.text;
    if (event.type === 'was_reasoning') text = '';
    onEvent?.(event);
  }
  throw new ModelError('model_cut_off', 'The answer ended before the model had finished.');
}
