import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Message } from '../../../lib/chat/transcript.ts';
import { flaggedQuotations } from '../../../lib/features/reading/passages/quotations.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Callout } from '../../ui/Callout.tsx';
import { readingStrings } from './strings.ts';

/** `messages` end with the prompt and its answer. */
export function QuotationFlags({ text, messages }: { text: string; messages: Message[] }): ReactNode {
  const strings = useStrings(readingStrings);
  const unsupported = useMemo(() => flaggedQuotations(text, messages), [text, messages]);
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
