import { answerText } from '../lib/chat/answer-text.ts';
import type { Session } from '../lib/host/store.ts';
import type { WidgetEvent } from './options/options.ts';

/** Turns the starts and ends of runs into the widget's events. Returns the function that stops it. */
export function reportEvents(session: Session, emit: (event: WidgetEvent) => void): () => void {
  let answerId: string | undefined;
  return session.store.subscribe(({ state }) => {
    const [prompt, answer] = state?.conversation.messages.slice(-2) ?? [];
    if (prompt?.role !== 'user' || answer?.role !== 'assistant') return;
    if (answer.status === 'streaming') {
      if (answer.id !== answerId) emit({ type: 'message', text: prompt.text });
      answerId = answer.id;
    } else if (answer.id === answerId) {
      answerId = undefined;
      const text = answerText(answer);
      emit(
        answer.failure
          ? { type: 'error', ...answer.failure }
          : { type: 'answer', text, stopped: answer.status === 'stopped' },
      );
    }
  });
}
