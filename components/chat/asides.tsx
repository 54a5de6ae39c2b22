import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Markdown } from '../markdown/Markdown.tsx';
import { messageStrings } from '../strings/messages.ts';
import { useStrings } from '../strings/use-strings.ts';
import { useStyles } from '../ui/styles.ts';
import css from './asides.css?inline';

export function Reasoning({ text, thinking }: { text: string; thinking: boolean }): ReactNode {
  const strings = useStrings(messageStrings);
  return (
    <Aside label={thinking ? strings.thinking : strings.reasoning}>
      <Markdown text={text} streaming={thinking} />
    </Aside>
  );
}

export function CompactionMark({ summary }: { summary: string | undefined }): ReactNode {
  const strings = useStrings(messageStrings);
  return (
    <Aside label={strings.compacted}>
      <p>{summary ? strings.compactedToSummary : strings.compactedByOmission}</p>
      {summary && <Markdown text={summary} />}
    </Aside>
  );
}

/** One folded line, whose content costs nothing until it is opened. */
function Aside({ label, children }: { label: string; children: ReactNode }): ReactNode {
  useStyles(css);
  const [open, setOpen] = useState(false);
  return (
    <details className="fold aside" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="muted">
        <ChevronRight />
        {label}
      </summary>
      {open && <div>{children}</div>}
    </details>
  );
}
