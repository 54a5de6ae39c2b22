import { authorizedTabs, standingOf } from './allowed-tabs.ts';
import { type Caller, targetTab } from './caller.ts';
import { heldBy } from './provenance.ts';
import type { Run } from './tool.ts';

const outsideACall = (): Promise<never> => Promise.reject(new Error('Only a running tool can do this.'));

/** What a tool may see of its caller. */
export function runOf(
  caller: Caller,
  call: Partial<Pick<Run, 'signal' | 'call' | 'ask' | 'isStep'>> = {},
): Run {
  const { host, id, signal, budgetTokens, messages } = caller;
  let { pinned } = caller;
  return {
    signal,
    budgetTokens,
    messages,
    conversationId: id,
    private: caller.private,
    isStep: false,
    call: outsideACall,
    ask: outsideACall,
    tab: async () => {
      pinned = await targetTab({ ...caller, pinned });
      return pinned;
    },
    held: () => heldBy(caller),
    scratch: {
      get: async (name) => (await host.sessionStore.get([`${name}:${id}`]))[0],
      set: (name, value) => host.sessionStore.set({ [`${name}:${id}`]: value }),
    },
    mayRead: (url) => host.mayRead(url),
    isAllowed: async (tab) => (await standingOf(host, tab)) === 'allowed',
    allowedTabs: () => authorizedTabs(host),
    showBeside: async (tabId) => caller.showBeside?.(tabId),
    showActivity: (activity) => caller.showActivity?.(activity),
    ...call,
  };
}
