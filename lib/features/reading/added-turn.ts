import { requestStep } from '../../agent/step.ts';
import { attempt } from '../../base/failure.ts';
import { targetTab } from '../../tools/caller.ts';
import { asksForSummary, keywords } from './extractive/keywords.ts';
import { MAX_QUERY_CHARS, type ModelReadingTurn, readForQuestion, readTargets, targets } from './readings.ts';
import { summarize } from './summarize.ts';

/** Answers a prompt to which the user added a selection, tabs or files, after reading them. */
export async function answerAboutAdded(turn: ModelReadingTurn): Promise<void> {
  const { prompt, answer } = turn;
  const wanted = targets(turn);
  if (!prompt.intent) {
    const oneFile = wanted.length === 1 && prompt.documents?.length;
    if (oneFile && asksForSummary(keywords(prompt.text, []))) return summarize(turn);
    await readForQuestion(turn);
    return (await import('../../agent/converse.ts')).converse(turn);
  }

  const withPage = prompt.intent === 'explain' && (await attempt(() => targetTab(turn))).ok;
  await readTargets(
    turn,
    withPage ? [...wanted, { query: prompt.selection?.slice(0, MAX_QUERY_CHARS) }] : wanted,
  );
  if (answer.read().parts.some((part) => part.type === 'tool' && part.result?.source))
    await requestStep(turn);
}
