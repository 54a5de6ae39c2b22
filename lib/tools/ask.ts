import { SidelongError } from '../base/failure.ts';
import type { Question, Reply } from '../chat/question.ts';
import { closeListeners } from './allowed-tabs.ts';
import type { Caller } from './caller.ts';
import type { TimeLimit } from './time-limit.ts';

/**
 * Asks the user with the call's clock stopped. A question about a tab is withdrawn when that closes: it would be
 * out of sight, and keep its run waiting for ever.
 */
export async function ask(
  question: Question,
  tabId: number | undefined,
  caller: Caller,
  limit: TimeLimit,
): Promise<Reply> {
  const { host } = caller;
  const withdraw = (closedId: number): void => {
    if (closedId === tabId)
      limit.abort(new SidelongError('tab_closed', 'The tab was closed, so this step did not run.'));
  };
  closeListeners(host).add(withdraw);
  try {
    if (tabId !== undefined && !(await host.tabs.get(tabId))) withdraw(tabId);
    limit.signal.throwIfAborted();
    const reply = await limit.pausedFor(() => caller.ask(question, limit.signal));
    limit.signal.throwIfAborted();
    return reply;
  } finally {
    closeListeners(host).delete(withdraw);
  }
}
