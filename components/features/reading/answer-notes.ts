import { answerText } from '../../../lib/chat/answer-text.ts';
import type { ToolResult } from '../../../lib/chat/transcript.ts';
import { plainText } from '../../../lib/features/reading/content/plain-text.ts';
import { textFragmentUrl } from '../../../lib/features/reading/content/text-fragment.ts';
import { checkAnswer } from '../../../lib/features/reading/passages/checks.ts';
import { findCited, resultsIn } from '../../../lib/features/reading/passages/citations.ts';
import { CODE } from '../../../lib/features/reading/passages/quotations.ts';
import { receipts } from '../../../lib/features/reading/passages/receipts.ts';
import { type AnswerNotes, line, link } from '../../../lib/store/history/markdown-export.ts';
import { fill } from '../../strings/use-strings.ts';
import type { MenuContext } from '../../view/menu-source.ts';
import { receiptLine } from './receipt-line.ts';
import { checkStrings, readingStrings } from './strings.ts';

type Strings = typeof readingStrings;

const CITATIONS = /\[\d{1,5}(?:, ?\d{1,5})*\](?!\()/g;
const EXCERPT_END = /^(.{120}).+/su;

function source(n: number, results: ToolResult[], strings: Strings): string {
  const cited = findCited(results, n);
  if (!cited) return `- [${n}] ${line(strings.sourceMissing)}`;
  const { title, url, passage } = cited;
  const page = passage.page === undefined ? '' : `, ${fill(strings.citationPage, { page: passage.page })}`;
  const excerpt = plainText(passage.markdown).replace(EXCERPT_END, '$1…');
  return `- [${n}] ${link({ title: (title || url) + page, url: textFragmentUrl(url, passage) })}: “${line(excerpt)}”`;
}

/** What the chips, the flags and the receipts say on screen. */
export function answerNotes(localize: MenuContext['localize']): AnswerNotes {
  const strings = localize({ ...readingStrings, ...checkStrings });
  return (messages) => {
    const answer = messages.at(-1);
    const results = resultsIn(messages);
    if (answer?.role !== 'assistant' || !results.some((result) => result.source)) return [];
    const text = answerText(answer);
    const { quotations = [], doubts = [] } = answer.model ? checkAnswer(text, messages) : {};
    const cited = new Set(text.replace(CODE, '').match(CITATIONS)?.join().match(/\d+/g)?.map(Number));
    const sources = [...cited].map((n) => source(n, results, strings));
    const read = receipts(resultsIn([answer]), results, text).flatMap((receipt) => [
      receiptLine(receipt, !answer.model, strings),
      ...receipt.gaps,
    ]);
    return [
      ...[
        ...quotations.map((quotation) => `${strings.quotationsUnsupported} “${quotation}”`),
        ...doubts.map(
          ({ sentence, missing }) =>
            `${fill(strings.claimUnsupported, { missing: missing.join(', ') })} (“${sentence}”)`,
        ),
      ].map((warning) => `> ⚠ ${line(warning)}`),
      ...(sources.length ? [line(strings.sources), sources.join('\n')] : []),
      ...read.map((each) => `> ${line(each)}`),
    ];
  };
}
