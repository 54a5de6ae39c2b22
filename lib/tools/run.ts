import { scratchKey } from '../store/scratch.ts';
import { authorizedTabs } from './allowed-tabs.ts';
import { type Caller, targetTab, workIn } from './caller.ts';
import { heldBy } from './provenance.ts';
import type { Run } from './tool.ts';

const outsideACall = (): Promise<never> => Promise.reject(new Error('Only a running tool can do this.'));

/** What a tool may see of its caller. */
export function runOf(
  caller: Caller,
  call: Partial<Pick<Run, 'signal' | 'call' | 'ask' | 'authorize' | 'isStep'>> = {},
): Run {
  const { host, id, signal, budgetTokens, messages } = caller;
  let { pinned } = caller;
  return {
    signal,
    budgetTokens,
    contextTokens: caller.contextTokens ?? Number.POSITIVE_INFINITY,
    messages,
    conversationId: id,
    private: caller.private,
    isStep: false,
    call: outsideACall,
    ask: outsideACall,
    authorize: outsideACall,
    tab: async () => {
      pinned = await targetTab({ ...caller, pinned });
      return pinned;
    },
    held: () => heldBy(caller),
    scratch: {
      get: async (name) => (await host.sessionStore.get([scratchKey(name, id)]))[0],
      set: async (name, value) => {
        // A tool may outlive the conversation whose end stopped it.
        signal.throwIfAborted();
        await host.sessionStore.set({ [scratchKey(name, id)]: value });
      },
    },
    mayRead: (url) => host.mayRead(url),
    readsFreely: async (tab) => (await import('./authorize.ts')).readsFreely(tab, caller),
    tabNow: (tabId) => host.tabs.get(tabId),
    allowedTabs: async () => {
      const incognito = (caller.tab ?? pinned)?.incognito ?? false;
      const tabs = (await authorizedTabs(host)).filter((tab) => tab.incognito === incognito);
      const readable = await Promise.all(tabs.map(({ url }) => host.mayRead(url)));
      return tabs.filter((_, index) => readable[index]);
    },
    workIn: async (tabId = caller.tab?.id) => {
      if (tabId === undefined) return;
      await workIn(caller, tabId);
      await caller.showBeside?.(tabId);
    },
    showActivity: (activity) => caller.showActivity?.(activity),
    ...call,
  };
}
