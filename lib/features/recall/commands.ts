import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { originOf } from '../../base/site.ts';
import { httpUrl } from '../../base/url.ts';
import { command } from '../../host/command.ts';
import type { Host } from '../../host/host.ts';
import { assertReadable } from '../../tools/never-read.ts';
import { assertHasText } from '../reading/index.ts';
import { partSchema } from '../site-search/index.ts';
import { keep } from './keeping.ts';
import { type Head, headSchema, headsIn, inTurn, pageAt, replacePages } from './pages.ts';
import { RECALL_TOPIC } from './topic.ts';

async function replace(
  host: Host,
  ...change: [gone: string[], pages?: Parameters<typeof replacePages>[2]]
): Promise<void> {
  const store = host.feature('recall').store();
  await inTurn(store)(() => replacePages(store, ...change));
  await host.changed(RECALL_TOPIC);
}

/** The pages of a site that has since been set to never be read go now. */
async function readableHeads(host: Host): Promise<Head[]> {
  const store = host.feature('recall').store();
  const heads = await inTurn(store)(() => headsIn(store));
  const forbidden = new Set<string>();
  for (const origin of new Set(heads.map(({ url }) => originOf(url))))
    if (!(await host.mayRead(origin))) forbidden.add(origin);
  const gone = heads.flatMap(({ url }) => (forbidden.has(originOf(url)) ? url : []));
  if (gone.length) await replace(host, gone);
  return heads.filter(({ url }) => !forbidden.has(originOf(url)));
}

/** The newest whose title or address has the words. */
export const list = command(
  z.object({ words: z.string(), limit: z.number() }),
  async ({ words, limit }, { host }) => {
    const wanted = words.toLowerCase().split(/\s+/);
    const all = await readableHeads(host);
    const found = all.filter(({ title, url }) =>
      wanted.every((word) => `${title} ${url}`.toLowerCase().includes(word)),
    );
    return {
      total: all.length,
      more: found.length > limit,
      pages: found.sort((a, b) => b.at - a.at).slice(0, limit),
    };
  },
);

export const keepPage = command(z.void(), async (_, { host, tab, thread }) => {
  if (thread.state.private || tab.incognito)
    throw new SidelongError('denied', 'A private chat stores nothing. End it to keep a page.');
  if (!httpUrl(tab.url)) throw new SidelongError('invalid_input', 'Only a web page can be kept.');
  await assertReadable(host, tab.url);
  const content = await host.feature('reading').reader.read(tab, { scope: 'main' }, {});
  assertHasText(content);
  await keep(host, content);
});

/** Gives what `restore` takes. */
export const remove = command(z.string(), async (url, { host }) => {
  const page = await pageAt(host.feature('recall').store(), url);
  await replace(host, [url]);
  return page;
});

export const restore = command(z.extend(headSchema, partSchema.shape), (page, { host }) =>
  replace(host, [], [page]),
);

export const clear = command(z.void(), async (_, { host }) => {
  const store = host.feature('recall').store();
  await inTurn(store)(async () => store.remove(await store.keys('')));
  await host.changed(RECALL_TOPIC);
});
