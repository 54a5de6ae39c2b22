import * as z from 'zod/mini';
import type { Tab } from '../../page/pages.ts';
import type { Host } from '../../session/host.ts';
import { originOf } from '../origin.ts';

// In session storage: it outlives the worker, but not the browser, whose tab ids then start again.

const entrySchema = z.object({ origin: z.string(), standing: z.enum(['allowed', 'revoked']) });

export type Standing = z.infer<typeof entrySchema>['standing'] | 'unknown';

const keyOf = ({ id }: Tab): string => `authorized-tab:${id}`;

function standingIn(stored: unknown, tab: Tab): Standing {
  const entry = entrySchema.safeParse(stored).data;
  return entry?.origin === originOf(tab.url) ? entry.standing : 'unknown';
}

/** What the user last said about this tab on the origin where it is now. */
export async function standingOf(host: Host, tab: Tab): Promise<Standing> {
  return standingIn((await host.platform.sessionStore.get([keyOf(tab)]))[0], tab);
}

export async function setStanding(host: Host, tab: Tab, standing: 'allowed' | 'revoked'): Promise<void> {
  await host.platform.sessionStore.set({ [keyOf(tab)]: { origin: originOf(tab.url), standing } });
  await host.changed('permissions');
}

export async function authorizedTabs(host: Host): Promise<Tab[]> {
  const tabs = await host.platform.pages.list();
  const stored = await host.platform.sessionStore.get(tabs.map(keyOf));
  return tabs.filter((tab, index) => standingIn(stored[index], tab) === 'allowed');
}
