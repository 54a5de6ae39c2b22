import * as z from 'zod/mini';
import { SidelongError } from '../base/failure.ts';
import { originOf } from '../base/site.ts';
import { authorizations, setStanding } from '../tools/allowed-tabs.ts';
import { grantSchema, listGrants, setGrant } from '../tools/grants.ts';
import { command } from './command.ts';

/** `url` is where the user saw the tab. A page that has moved on since must not inherit the click. A live run turns to it. */
export const allowTab = command(z.object({ url: z.string() }), async ({ url }, { host, tab }) => {
  if (originOf(url) !== originOf(tab.url)) {
    throw new SidelongError('tab_changed', 'The tab has moved to another site, so it was not allowed.');
  }
  await host.liveBeside(tab)?.aimAt(tab);
  await setStanding(host, tab, 'allowed');
});

export const revokeTab = command(z.object({ id: z.number() }), async ({ id }, { host }) => {
  const tab = await host.tabs.get(id);
  await (tab ? setStanding(host, tab, 'revoked') : host.changed('permissions'));
});

export const revokeGrant = command(grantSchema, (grant, { host }) => setGrant(host, grant, false));

export const list = command(z.void(), async (_, { host, tab: own }) => ({
  tabs: (await authorizations(host))
    .filter(({ tab }) => own.incognito || !tab.incognito)
    .map(({ tab: { id, title }, origin }) => ({ id, title, origin })),
  grants: await listGrants(host),
}));
