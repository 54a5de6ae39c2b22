import { untilAborted } from '../../common/async.ts';
import { failedResult } from '../../tools/executor.ts';
import { addPrefetched, recordResult } from '../calls.ts';
import type { Turn } from '../turn.ts';
import { answerExtractively, summarizeExtractively } from './extractive.ts';
import { earlierResults, readActiveTab } from './read-tool.ts';

/** Answers with the page's own sentences, offline. */
export async function answerWithoutModel(turn: Turn): Promise<void> {
  const { host, thread, tab, prompt, answer, signal } = turn;
  const { pages } = host.platform;
  const call = addPrefetched(turn, readActiveTab.name, {});
  try {
    const content = await untilAborted(
      pages.read(await pages.front(tab.windowId), { scope: 'main' }),
      signal,
    );
    const { reading, markdown } =
      prompt.intent === 'summarize'
        ? summarizeExtractively(content, earlierResults(thread))
        : answerExtractively(content, prompt.text, earlierResults(thread));
    recordResult(turn, ...call, reading);
    answer.append('text', 1, markdown);
  } catch (error) {
    signal.throwIfAborted();
    recordResult(turn, ...call, failedResult(error));
  }
}
