import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { domainOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { httpUrl, samePage } from '../../base/url.ts';
import type { AddedDocument } from '../../chat/added-schema.ts';
import { command } from '../../host/command.ts';
import type { Host } from '../../host/host.ts';
import type { Selected } from './content/content.ts';
import { textFragmentUrl } from './content/text-fragment.ts';
import { assertHasText } from './read-tool.ts';

const passageSchema = z.object({
  markdown: z.string(),
  page: z.optional(z.number()),
  seconds: z.optional(z.number()),
  frameOrigin: z.optional(z.string()),
});

/** This window's first. Incognito and ordinary tabs are kept apart. */
async function otherTabs(host: Host, here: Tab): Promise<Tab[]> {
  return (await host.tabs.list())
    .filter(({ id, incognito }) => id !== here.id && incognito === here.incognito)
    .sort((a, b) => Number(b.windowId === here.windowId) - Number(a.windowId === here.windowId));
}

/** Shows the passage in a tab that has its page, the nearest first, or else in a new one. False if none can be opened. */
export const reveal = command(
  z.object({ url: z.string(), passage: passageSchema }),
  async ({ url, passage }, { host, thread, tab: here }) => {
    const { reader } = host.feature('reading');
    const tab = [here, ...(await otherTabs(host, here))].find((open) => samePage(open.url, url));
    if (!tab) {
      const { open } = reader;
      if (!httpUrl(url)) return false;
      if (!open) return Boolean(await reader.visit?.(url, passage));
      await reader.keepChat?.(here, await host.cite(thread, () => open(here, textFragmentUrl(url, passage))));
      return true;
    }
    if (tab !== here) await reader.keepChat?.(here, await host.cite(thread, () => tab));
    if (await reader.reveal(tab, passage)) return true;
    throw new SidelongError('passage_gone', 'The page no longer shows this passage.');
  },
);

export const selection = command(z.void(), async (_, { host, tab }): Promise<Selected> => {
  if (!(await host.mayRead(tab.url))) return { text: '' };
  return host.feature('reading').reader.selection(tab);
});

/** The other tabs that could be read. */
export const tabs = command(z.void(), async (_, { host, tab: here }) => {
  const others = (await otherTabs(host, here)).filter(({ url }) => httpUrl(url) || url.startsWith('file:'));
  const allowed = await Promise.all(others.map(({ url }) => host.mayRead(url)));
  return others.filter((_, index) => allowed[index]).map(({ id, url, title }) => ({ id, url, title }));
});

/** Refuses a file that gives no text at once, before the user has written a question about it. */
export const file = command(
  z.object({ name: z.string(), data: z.string() }),
  async ({ name, data }, { host }): Promise<AddedDocument> => {
    const { passages, gaps } = await host.feature('reading').reader.readFile(data, name);
    assertHasText({ passages, gaps });
    return { title: name, passages, gaps };
  },
);

/** The domain of the page at `url`, and the domains that are never read. */
export const neverRead = command(z.string(), async (url, { host }) => {
  const domains = await Promise.all((await host.settings.read()).neverRead.map(domainOf));
  return { here: await domainOf(url), domains: [...new Set(domains.flatMap((domain) => domain ?? []))] };
});

export const setNeverRead = command(
  z.object({ domain: z.string(), never: z.boolean() }),
  async ({ domain, never }, { host }) => {
    const origins = (await host.settings.read()).neverRead;
    const domains = await Promise.all(origins.map(domainOf));
    const others = origins.filter((_, index) => domains[index] !== domain);
    await host.settings.update({ neverRead: never ? [...others, `https://${domain}`] : others });
    await host.changed('settings');
  },
);
