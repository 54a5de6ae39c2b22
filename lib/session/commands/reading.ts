import * as z from 'zod/mini';
import type { AddedDocument } from '../../agent/reading/added-schema.ts';
import { mayRead } from '../../agent/reading/never-read.ts';
import { assertHasText } from '../../agent/reading/read-tool.ts';
import { SidelongError } from '../../common/failure.ts';
import { httpUrl } from '../../common/url.ts';
import type { Selected } from '../../page/pages.ts';
import { command } from './command.ts';

const passageSchema = z.object({
  markdown: z.string(),
  page: z.optional(z.number()),
  seconds: z.optional(z.number()),
  frameOrigin: z.optional(z.string()),
});

export const reveal = command(passageSchema, async (passage, { host, tab }) => {
  if (await host.platform.pages.reveal(tab, passage)) return;
  throw new SidelongError('passage_gone', 'The page no longer shows this passage.');
});

export const selection = command(z.void(), async (_, { host, tab }): Promise<Selected> => {
  if (!(await mayRead(host, tab.url))) return { text: '' };
  return host.platform.pages.selection(tab);
});

/** The other tabs that could be read, this window's first. Incognito and ordinary tabs are kept apart. */
export const tabs = command(z.void(), async (_, { host, tab: here }) => {
  const others = (await host.platform.pages.list())
    .filter(
      ({ id, url, incognito }) =>
        id !== here.id && incognito === here.incognito && (httpUrl(url) || url.startsWith('file:')),
    )
    .sort((a, b) => Number(b.windowId === here.windowId) - Number(a.windowId === here.windowId));
  const allowed = await Promise.all(others.map(({ url }) => mayRead(host, url)));
  return others.filter((_, index) => allowed[index]).map(({ id, url, title }) => ({ id, url, title }));
});

/** Refuses a scan or a locked file at once, before the user has written a question about it. */
export const pdf = command(
  z.object({ name: z.string(), data: z.string() }),
  async ({ name, data }, { host }): Promise<AddedDocument> => {
    const { passages, gaps } = await host.platform.pages.readPdf(data, name);
    assertHasText({ passages, gaps });
    return { title: name, passages, gaps };
  },
);
