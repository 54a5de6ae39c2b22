import { answerText } from '../../lib/chat/answer-text.ts';
import { feedback } from '../../lib/features/feedback/feature.ts';
import type { Feature } from '../../lib/host/feature.ts';
import type { Host } from '../../lib/host/host.ts';
import type { WidgetContext } from './context.ts';

export function pageFeedback(host: Host, { emit }: WidgetContext): Feature {
  return feedback(host, (verdict, { text: question }, given) => {
    const both = { question, answer: answerText(given) };
    emit(
      verdict === 'unanswered' ? { type: verdict, ...both } : { type: 'rating', rating: verdict, ...both },
    );
  });
}
