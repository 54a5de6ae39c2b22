import { type ReactNode, useCallback, useMemo } from 'react';
import type { AssistantMessage } from '../../../lib/chat/transcript.ts';
import { findCited, resultsIn } from '../../../lib/features/reading/passages/citations.ts';
import { Markdown } from '../../markdown/Markdown.tsx';
import { deferredQuietly } from '../../ui/deferred.tsx';
import { useStyles } from '../../ui/styles.ts';
import { usePanelOptions } from '../../view/panel-options.ts';
import { useSession } from '../../view/session-context.ts';
import css from './AnswerText.css?inline';
import { CitationChip } from './CitationChip.tsx';
import { Receipts } from './Receipts.tsx';

const MAY_QUOTE = /["“„«「]|^ *>/m;

const QuotationFlags = deferredQuietly(async () => (await import('./QuotationFlags.tsx')).QuotationFlags);

/** An answer's text with all that makes it checkable: citations, flags on quotations, and receipts. */
export function AnswerText({ answer, text }: { answer: AssistantMessage; text: string }): ReactNode {
  useStyles(css);
  const { linkBase = answer.linkBase } = usePanelOptions();
  const { store } = useSession();
  const streaming = answer.status === 'streaming';
  const latestResult = resultsIn([answer]).at(-1);

  // What had been sent when this answer was written. A later reading cannot vouch for it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new result changes what was sent
  const [upToHere, results] = useMemo(() => {
    const messages = store.getState().state?.conversation.messages ?? [];
    const upTo = messages.slice(0, messages.findLastIndex(({ id }) => id === answer.id) + 1);
    return [upTo, resultsIn(upTo)];
  }, [store, answer.id, latestResult]);

  const renderCitation = useCallback(
    (n: number) => {
      const cited = findCited(results, n);
      return cited ? <CitationChip n={n} cited={cited} /> : null;
    },
    [results],
  );

  const checked = !streaming && answer.model && results.some(({ source }) => source) && MAY_QUOTE.test(text);
  return (
    <>
      {text && (
        <Markdown text={text} streaming={streaming} linkBase={linkBase} renderCitation={renderCitation} />
      )}
      {checked && <QuotationFlags text={text} messages={upToHere} />}
      {!streaming && <Receipts answer={answer} text={text} results={results} />}
    </>
  );
}
