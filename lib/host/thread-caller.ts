import type { Tab } from '../base/tabs.ts';
import type { Caller } from '../tools/caller.ts';
import { logEvent } from '../tools/log.ts';
import { TurnRecord } from '../tools/turn-record.ts';
import type { Happening } from '../tools/unwritten.ts';
import type { CommandContext } from './command.ts';

/** Private chats are not logged, nor is a conversation that was deleted and still winds down. */
export function logInThread({ host, thread, tab }: CommandContext, happening: Happening): void {
  if (thread.state.private || tab.incognito || !host.threads.live().includes(thread)) return;
  logEvent(host, thread.state.conversation, happening);
}

/** One run of a conversation, as a caller of tools. */
export function threadCaller(
  context: CommandContext,
  signal: AbortSignal,
): Omit<Caller, 'budgetTokens'> & { tab: Tab } {
  const { host, thread, tab } = context;
  return {
    host,
    tab,
    signal,
    id: thread.state.conversation.id,
    private: Boolean(thread.state.private),
    record: new TurnRecord(),
    messages: () => thread.state.conversation.messages,
    ask: (question, withdrawn) => thread.question.ask(question, withdrawn),
    log: (happening) => logInThread(context, happening),
    showBeside: (tabId) => host.bring(thread, tabId),
    showActivity: (activity) => {
      const { run } = thread.state;
      if (run && !signal.aborted && activity !== run.activity)
        thread.apply({ type: 'run', run: { ...run, activity } });
    },
    isUnsaved: () => thread.refused,
  };
}
