import { type ReactNode, useCallback, useEffect, useMemo, useState } from 'react';
import type { AssistantMessage } from '../../../lib/chat/transcript.ts';
import { REMARKS } from '../../../lib/features/reading/content/remarks.ts';
import { findCited, resultsIn } from '../../../lib/features/reading/passages/citations.ts';
import { Markdown } from '../../markdown/Markdown.tsx';
import { useStrings } from '../../strings/use-strings.ts';
import { useStyles } from '../../ui/styles.ts';
import { usePanelOptions } from '../../view/panel-options.ts';
import { useSession } from '../../view/session-context.ts';
import css from './AnswerText.css?inline';
import { CitationChip } from './CitationChip.tsx';
import { Receipts } from './Receipts.tsx';

type Checker = typeof import('./AnswerFlags.tsx');

let loadedChecker: Checker | undefined;

/** The checks load once there is an answer to check. Should they fail to, the answer shows as it was written. */
function useChecker(needed: boolean): Checker | undefined {
  const [checker, setChecker] = useState(loadedChecker);
  useEffect(() => {
    if (!needed || checker) return;
    import('./AnswerFlags.tsx').then(
      (loaded) => {
        loadedChecker = loaded;
        setChecker(loaded);
      },
      () => {},
    );
  }, [needed, checker]);
  return needed ? checker : undefined;
}

const withRemarks = (text: string, words: Record<string, string>): string =>
  Object.entries(REMARKS).reduce((all, [key, english]) => all.replace(english, words[key] ?? english), text);

/** An answer's text with all that makes it checkable: citations, flags on claims and quotations, and receipts. */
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

  const checker = useChecker(!streaming && Boolean(answer.model) && results.some(({ source }) => source));
  const checks = useMemo(() => checker?.checkAnswer(text, upToHere), [checker, text, upToHere]);
  const remarks = useStrings(REMARKS);
  const shown = answer.model ? (checks?.text ?? text) : withRemarks(text, remarks);
  return (
    <>
      {text && (
        <Markdown text={shown} streaming={streaming} linkBase={linkBase} renderCitation={renderCitation} />
      )}
      {checker && checks && <checker.AnswerFlags {...checks} />}
      {!streaming && <Receipts answer={answer} text={shown} results={results} />}
    </>
  );
}
