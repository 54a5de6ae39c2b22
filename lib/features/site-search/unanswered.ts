import { kindOfMessage } from '../../agent/message-kind.ts';
import type { ModelTurn } from '../../agent/turn.ts';
import { answerText } from '../../chat/answer-text.ts';
import type { Part } from '../../chat/transcript.ts';
import { checkAnswer, findCited, resultsIn } from '../reading/index.ts';

/** No passage has this number. The instructions ask for it. */
const MARK = /(?<![\w\])])\s*\[0\]\.?\s*$/;

const looksOnly = (part: Part): boolean =>
  part.type !== 'tool' || Boolean(part.prefetched) || /^(search_site|read_)/.test(part.name);

/** Marks an answer that the site did not hold: the model says so, or nothing that was read backs its reply to a question. */
export function markUnanswered({ answer, prompt, messages }: ModelTurn): void {
  const { parts } = answer.read();
  const index = parts.findLastIndex(({ type }) => type === 'text');
  const last = parts[index];
  if (last?.type !== 'text') return;
  if (MARK.test(last.text)) {
    answer.setPart(index, { ...last, text: last.text.replace(MARK, '') });
    answer.amend({ unanswered: true });
    return;
  }
  const searches = parts.filter((part) => part.type === 'tool').filter(({ name }) => name === 'search_site');
  const asks = kindOfMessage(prompt.text) === 'question' || searches.some(({ prefetched }) => !prefetched);
  if (!asks || !parts.every(looksOnly) || searches.every(({ result }) => result?.errorCode)) return;
  const results = resultsIn(messages());
  const { text } = checkAnswer(answerText(answer.read()), [...messages()]);
  const cited = text.match(/\d+(?=[\d, ]*\])/g) ?? [];
  if (!cited.some((n) => findCited(results, Number(n)))) answer.amend({ unanswered: true });
}
