import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Message } from '../../../lib/chat/transcript.ts';
import { resultsIn, sentText } from '../../../lib/features/reading/passages/citations.ts';
import { unsupportedQuotations } from '../../../lib/features/reading/passages/quotations.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Callout } from '../../ui/Callout.tsx';
import { readingStrings } from './strings.ts';

/** All that a model may fairly quote: what was read, and what the user wrote or attached. */
function quotable(messages: Message[]): string[] {
  const prompts = messages.filter((message) => message.role === 'user');
  const files = prompts.flatMap(({ attachments = [] }) => attachments).filter((file) => file.type === 'text');
  return [...resultsIn(messages).map(sentText).reverse(), ...[...prompts, ...files].map(({ text }) => text)];
}

/** `messages` end with the prompt and its answer. */
export function QuotationFlags({ text, messages }: { text: string; messages: Message[] }): ReactNode {
  const strings = useStrings(readingStrings);
  const unsupported = useMemo(() => {
    const prompt = messages.findLast((message) => message.role === 'user');
    return prompt?.intent === 'translate' ? [] : unsupportedQuotations(text, quotable(messages));
  }, [text, messages]);
  if (!unsupported.length) return null;
  return (
    <Callout tone="warning" icon={TriangleAlert} role="note">
      <p>{strings.quotationsUnsupported}</p>
      {unsupported.map((quotation) => (
        <p key={quotation} dir="auto">
          “{quotation}”
        </p>
      ))}
    </Callout>
  );
}
