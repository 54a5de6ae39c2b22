import { FileText, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AssistantMessage, ToolResult } from '../../../lib/chat/transcript.ts';
import { resultsIn } from '../../../lib/features/reading/passages/citations.ts';
import { type Receipt, receipts } from '../../../lib/features/reading/passages/receipts.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { receiptLine } from './receipt-line.ts';
import { readingStrings } from './strings.ts';

interface ReceiptsProps {
  answer: AssistantMessage;
  text: string;
  /** The conversation's results, up to and including this answer's. */
  results: ToolResult[];
}

/** What the answer read, or cites from an earlier reading, and what was left out. */
export function Receipts({ answer, text, results }: ReceiptsProps): ReactNode {
  const strings = useStrings(readingStrings);
  const own = resultsIn([answer]);
  const all = receipts(own, results, text);
  if (!all.length) {
    // Other tools see pages too, and their line says what they did.
    if (!text || own.length) return null;
    return <div className="muted">{results.length ? strings.receiptNoneNew : strings.receiptNone}</div>;
  }
  return (
    <div>
      {all.map((receipt) => (
        <ReceiptView key={receipt.key} receipt={receipt} local={!answer.model} />
      ))}
    </div>
  );
}

function ReceiptView({ receipt, local }: { receipt: Receipt; local: boolean }): ReactNode {
  const strings = useStrings(readingStrings);
  const [open, setOpen] = useState(false);
  const { gaps, texts } = receipt;
  return (
    <div className="receipt muted">
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary title={receipt.title}>
          <FileText />
          <span>{receiptLine(receipt, local, strings)}</span>
        </summary>
        {open && (
          // biome-ignore lint/a11y/useSemanticElements: the text keeps its line breaks
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
          <pre role="group" aria-label={local ? strings.receiptPicked : strings.receiptSent} tabIndex={0}>
            {texts.join('\n\n')}
          </pre>
        )}
      </details>
      {gaps.map((gap) => (
        <p key={gap} className="receipt-gap">
          <TriangleAlert />
          {gap}
        </p>
      ))}
    </div>
  );
}
