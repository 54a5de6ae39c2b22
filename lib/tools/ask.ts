import { SidelongError } from '../base/failure.ts';
import type { Question, Reply } from '../chat/question.ts';
import { closeListeners } from './allowed-tabs.ts';
import type { TimeLimit } from './time-limit.ts';
import type { ToolContext } from './tool.ts';

/**
 * Asks the user with the call's clock stopped. A question about a tab is withdrawn when that closes: it would be
 * out of sight, and keep its run waiting for ever.
 */
export async function ask(
  question: Question,
  tabId: number | undefined,
  { host, thread }: ToolContext,
  limit: TimeLimit,
): Promise<Reply> {
  const withdraw = (closedId: number): void => {
    if (closedId !== tabId) return;
    limit.abort(new SidelongError('tab_closed', 'The tab was closed, so this step did not run.'));
    thread.reply({ choice: 'no' });
  };
  closeListeners(host).add(withdraw);
  try {
    if (tabId !== undefined && !(await host.platform.pages.list()).some(({ id }) => id === tabId))
      withdraw(tabId);
    limit.signal.throwIfAborted();
    const reply = await limit.pausedFor(() => thread.ask(question));
    limit.signal.throwIfAborted();
    return reply;
  } finally {
    closeListeners(host).delete(withdraw);
  }
}

/** Waits while the user fills a field in the tab of a step. */
export async function pause(field: string, context: ToolContext, limit: TimeLimit): Promise<void> {
  const { choice } = await ask({ kind: 'pause', field }, context.pinnedTabId, context, limit);
  if (choice === 'no') throw new SidelongError('denied', 'The user ended the action at its pause.');
}
