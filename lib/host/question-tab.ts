import * as z from 'zod/mini';
import { originOf } from '../base/site.ts';
import type { Tab } from '../base/tabs.ts';
import { samePage } from '../base/url.ts';
import type { UserMessage } from '../chat/transcript.ts';
import { scratchKey } from '../store/scratch.ts';
import type { CommandContext } from './command.ts';

// A question belongs to the tab and page that it was asked on, also when it runs later or again.

const workSchema = z.object({ promptId: z.string(), tabId: z.number() });

const keyOf = ({ thread }: CommandContext): string => scratchKey('work-tab', thread.state.conversation.id);

/** It outlasts the worker, as the tab does. Without room for it, a Retry looks for the question's page. */
export async function keepWorkTab(context: CommandContext, promptId: string, tabId: number): Promise<void> {
  // A conversation that was deleted may still wind down.
  if (!context.host.threads.live().includes(context.thread)) return;
  await context.host.sessionStore.set({ [keyOf(context)]: { promptId, tabId } }).catch(() => undefined);
}

async function workTabOf(context: CommandContext, promptId?: string): Promise<number | undefined> {
  const work = workSchema.safeParse((await context.host.sessionStore.get([keyOf(context)]))[0]).data;
  return work?.promptId === promptId ? work?.tabId : undefined;
}

/** A tab that shows the page, best the one at hand. With none, the one at hand stands for the page that is gone. */
async function tabShowing({ host, tab }: CommandContext, page: UserMessage['page']): Promise<Tab> {
  if (samePage(tab.url, page.url)) return tab;
  const open = await host.tabs.list();
  const found = open.find(({ url, incognito }) => incognito === tab.incognito && samePage(url, page.url));
  return found ?? { ...tab, ...page };
}

/** How a prompt comes to run: with the tab that it was sent from, now or after a wait, or without that. */
export type Arrival = 'sent' | 'queued' | 'again';

/** The tab that a turn is about, and the one to go on in if Sidelong's own work has led away from that page. */
export async function placeQuestion(
  context: CommandContext,
  prompt: UserMessage,
  arrival: Arrival,
): Promise<{ tab: Tab; workTabId?: number }> {
  const { tab, thread } = context;
  // Run again means here and now.
  if (arrival === 'sent' || (arrival === 'again' && prompt.call)) return { tab };
  if (arrival === 'again') {
    const workTabId = await workTabOf(context, prompt.id);
    if (workTabId !== tab.id) return { tab: await tabShowing(context, prompt.page), workTabId };
    // Reading the turn's own tab is free, which must not pass to a site that the work has led to.
    const hasLeft = originOf(tab.url) !== originOf(prompt.page.url);
    return { tab: hasLeft ? { ...tab, ...prompt.page } : tab, workTabId };
  }
  // "And then save it", typed beside a task, means the page that the task ends on.
  const before = thread.state.conversation.messages.at(-4);
  if (prompt.intent || (await workTabOf(context, before?.id)) !== tab.id) return { tab };
  await keepWorkTab(context, prompt.id, tab.id);
  return { tab, workTabId: tab.id };
}
