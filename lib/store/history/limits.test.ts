// Each limit that docs/reference/history.md states, at its edge and past it.

import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { conversation, createDisk, question, SITE } from '../../../tests/support/history.ts';
import { times } from '../../../tests/support/limits.ts';
import { examples } from '../../../tests/support/manual.ts';
import { startHost } from '../../../tests/support/test-host.ts';
import { readArchive, writeArchive } from './archive.ts';
import { batchOf } from './batch.ts';
import { packed } from './packed-store.ts';

const read = (conversations) => readArchive(new Blob(writeArchive(conversations)));

test('the manual’s export imports', async () => {
  const [example] = examples('docs/reference/history.md', 'json');
  expect(await readArchive(new Blob([example]))).toEqual({
    conversations: JSON.parse(example).conversations,
    faults: [],
  });
});

test('a file of 500 MB is read, and a larger one is refused unread', async () => {
  const arrayBuffer = () => new Blob(writeArchive([])).arrayBuffer();
  expect(await readArchive({ size: 500_000_000, arrayBuffer })).toEqual({ conversations: [], faults: [] });
  await expect(readArchive({ size: 500_000_001 })).rejects.toThrow('larger than 500 MB');
});

test('a file may hold 100,000 conversations', { timeout: 120_000 }, async () => {
  const chats = times(100_000, (n) => conversation(`c${n}`, { messages: [] }));
  expect((await read(chats)).conversations).toHaveLength(100_000);
  await expect(read([...chats, conversation('more')])).rejects.toThrow(
    'conversations: above the limit of 100000',
  );
});

test.each([
  [
    100_000,
    'messages: above the limit of 100000',
    (count) => ({ messages: times(count, (n) => question(`m${n}`)) }),
  ],
  [128, 'an id is not 1 to 128', (count) => ({ id: 'c'.repeat(count) })],
])(
  'an imported conversation may reach %i, and past that is skipped with "%s"',
  async (limit, cause, fields) => {
    const { conversations, faults } = await read(
      [limit, limit + 1].map((count) => conversation('c', fields(count))),
    );
    expect(conversations).toHaveLength(1);
    expect(faults).toEqual([expect.stringMatching(`conversation 2.*${cause}`)]);
  },
);

test('a title may have 200 characters, and a search 500', async () => {
  const view = await (await startHost()).openView();
  await view.request('history.restore', { conversations: [conversation('c')] });
  const rename = (length: number) => view.request('history.amend', { id: 'c', title: 'x'.repeat(length) });
  const search = (length: number) => view.request('history.list', { words: 'x'.repeat(200).padEnd(length) });
  await rename(200);
  await expect(rename(201)).rejects.toThrow('title: above the limit of 200');
  expect((await search(500)).entries).toMatchObject([{ title: 'x'.repeat(200) }]);
  await expect(search(501)).rejects.toThrow('words: above the limit of 500');
});

test('a shelf’s record names its five latest conversations, and the sixth stays stored', async () => {
  const host = createDisk().host();
  await host.add(...times(6, (n) => conversation(`c${n}`, { updatedAt: n })));
  expect((await host.front(SITE)).recent.map(({ id }) => id)).toEqual(['c5', 'c4', 'c3', 'c2', 'c1']);
  expect(await host.load(SITE, 'c0')).toBeDefined();
});

test.each([
  [400, 10, []],
  [401, 10, [100, 100, 100, 100, 1]],
  [401, 2560, [100, 100, 100, 100, 1]],
  [401, 2561, [99, 99, 99, 99, 5]],
])('%i records of %i characters make packs of %j', async (count, characters, sizes) => {
  const disk = createDisk();
  const store = packed(disk.plain);
  const records = Object.fromEntries(times(count, (n) => [`message:c:${n}`, 'x'.repeat(characters - 2)]));
  await store.set(records);
  await settle();
  const packs = [...disk.records].filter(([key]) => key.startsWith('pack:'));
  expect(packs.map(([, json]) => Object.keys(JSON.parse(json).data).length)).toEqual(sizes);
  expect(await store.get(Object.keys(records))).toEqual(Object.values(records));
});

test.each([
  [250, 10, 250],
  [1001, 10, 1000],
  [2, 2_000_000, 2],
  [2, 2_000_001, 1],
  [1, 4_000_001, 1],
])(
  'of %i conversations of %i characters, one message between contexts takes %i',
  async (count, size, taken) => {
    expect(await batchOf(Array(count).fill(size), (length) => 'x'.repeat(length - 2))).toHaveLength(taken);
  },
);
