import * as z from 'zod/mini';
import { oncePer } from '../base/once-per.ts';
import { originOf } from '../base/site.ts';
import type { Tab } from '../base/tabs.ts';
import type { Services } from './services.ts';

// In session storage: it outlives the worker, but not the browser, whose tab ids then start again.

const entrySchema = z.object({ origin: z.string(), standing: z.enum(['allowed', 'revoked']) });

export type Standing = z.infer<typeof entrySchema>['standing'] | 'unknown';

const keyOf = ({ id }: Pick<Tab, 'id'>): string => `authorized-tab:${id}`;

/** What the user last said about this tab on the origin where it is now. */
export async function standingOf(host: Services, tab: Tab): Promise<Standing> {
  const entry = entrySchema.safeParse((await host.sessionStore.get([keyOf(tab)]))[0]).data;
  return entry?.origin === originOf(tab.url) ? entry.standing : 'unknown';
}

export async function setStanding(host: Services, tab: Tab, standing: 'allowed' | 'revoked'): Promise<void> {
  await host.sessionStore.set({ [keyOf(tab)]: { origin: originOf(tab.url), standing } });
  await host.changed('permissions');
}

/** Each open tab that was allowed, with the origin that it was allowed on and may since have left. */
export async function authorizations(host: Services): Promise<{ tab: Tab; origin: string }[]> {
  const tabs = await host.tabs.list();
  const stored = await host.sessionStore.get(tabs.map(keyOf));
  return tabs.flatMap((tab, index) => {
    const entry = entrySchema.safeParse(stored[index]).data;
    return entry?.standing === 'allowed' ? { tab, origin: entry.origin } : [];
  });
}

export async function authorizedTabs(host: Services): Promise<Tab[]> {
  return (await authorizations(host)).flatMap(({ tab, origin }) => (originOf(tab.url) === origin ? tab : []));
}

/** Each is told the id of every tab that closes. */
export const closeListeners = oncePer(() => new Set<(tabId: number) => void>());

/** Withdraws the questions about a tab that has closed, and drops its standing. */
export async function forgetTab(host: Services, id: number): Promise<void> {
  for (const listener of closeListeners(host)) listener(id);
  await host.sessionStore.remove([keyOf({ id })]);
}
