import { setImmediate as settle } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conversation, createDisk, question, SITE } from '../../../tests/support/history.ts';
import { singleWriter } from '../key-value-store.ts';
import { packed } from './packed-store.ts';
import { createShelves } from './shelves.ts';

const KEYS = [
  'settings',
  ...['a', 'b', 'c'].flatMap((id) => [`chat:${id}`, `message:${id}:1`, `message:${id}:2`]),
];
const anyStep = fc.record({
  keys: fc.subarray(KEYS, { minLength: 1, maxLength: 4 }),
  remove: fc.boolean(),
  wait: fc.boolean(),
});

test('reads back as a plain store does, whenever it sweeps and wherever it is killed', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(anyStep, { maxLength: 30, size: 'max' }),
      fc.nat(60),
      async (steps, writesLeft) => {
        const disk = Object.assign(createDisk(), { writesLeft });
        const expected = new Map();
        let store = packed(disk.plain, 2);
        for (const [n, { keys, remove, wait }] of steps.entries()) {
          const write = () =>
            remove ? store.remove(keys) : store.set(Object.fromEntries(keys.map((key) => [key, n])));
          const killed = await write().then(
            () => false,
            () => true,
          );
          if (killed) {
            await settle();
            disk.writesLeft = Infinity;
            store = packed(disk.plain, 2);
            (await store.get(KEYS)).forEach((value, at) => {
              if (!(remove && keys.includes(KEYS[at]) && value === undefined))
                expect(value).toBe(expected.get(KEYS[at]));
            });
            await write();
          }
          for (const key of keys) remove ? expected.delete(key) : expected.set(key, n);
          if (wait) await settle();
          expect(await store.get(KEYS)).toEqual(KEYS.map((key) => expected.get(key)));
          for (const prefix of ['', 'chat:', 'message:a:']) {
            expect((await store.keys(prefix)).sort()).toEqual(
              [...expected.keys()].filter((key) => key.startsWith(prefix)).sort(),
            );
          }
        }
      },
    ),
    { seed: 4, numRuns: 80 },
  ));

async function packedHistory(chats) {
  const disk = createDisk();
  const notices = [];
  const restart = () =>
    createShelves(singleWriter(packed(disk.plain, 40)), {
      inUse: () => [],
      notify: (notice) => notices.push(notice.code),
    });
  const shelves = restart();
  for (const chat of chats) await shelves.save(chat, chat.messages);
  await settle();
  const keysLike = (prefix: string) => [...disk.records.keys()].filter((key) => key.startsWith(prefix));
  return { disk, shelves, restart, notices, keysLike, library: await shelves.library() };
}

const chats = Array.from({ length: 100 }, (_, n) => conversation(`c${n}`, { updatedAt: n }));

test('a packed history can be read, searched and continued, and deleting leaves no copy', async () => {
  const { disk, shelves, library, keysLike } = await packedHistory(chats);
  expect(keysLike('message:').length + keysLike('pack:').length).toBeLessThan(70);
  expect(await shelves.load(SITE, 'c0')).toEqual(chats[0]);
  expect((await library.list({ words: 'c17-a' })).entries).toMatchObject([{ id: 'c17' }]);

  const edited = { ...chats[0], messages: [question('c0-q', 'Edited')] };
  await shelves.save(edited, edited.messages);
  expect(await shelves.load(SITE, 'c0')).toEqual(edited);
  await library.remove('c0');
  expect(disk.dump()).not.toMatch(/c0-|Chat c0|Edited/);
  await library.clear(SITE);
  expect(disk.dump()).toBe('');
});

test('a packed conversation makes room too', async () => {
  const { disk, shelves, library, notices } = await packedHistory(chats);
  disk.quota = disk.used();
  const chat = conversation('new', { updatedAt: 999 });
  await shelves.save(chat, chat.messages);
  const left = (await library.list({})).entries.map(({ id }) => id);
  expect(left).toEqual(['new', ...chats.map(({ id }) => id).reverse()].slice(0, left.length));
  expect(left.length).toBeGreaterThan(97);
  expect(notices).toEqual(['history_evicted']);
});

test('an import is one write, which leaves no loose record', async () => {
  const { disk, library, keysLike } = await packedHistory([]);
  disk.writesLeft = 1;
  await library.restore(...chats);
  expect([keysLike('message:'), keysLike('pack:').length]).toEqual([[], 3]);
  expect(await library.read('c7')).toEqual(chats[7]);
});

test('a damaged index is rebuilt, with nothing lost', async () => {
  const { disk, restart, keysLike, notices } = await packedHistory(chats);
  for (const key of keysLike('pack-index:').slice(0, 3)) disk.records.set(key, '7');
  const library = await restart().library();
  expect(await Promise.all(chats.map(({ id }) => library.read(id)))).toEqual(chats);
  expect(notices).toEqual([]);
});

test('a damaged pack is reported and left as it is, and the rest opens', async () => {
  const { disk, restart, keysLike, notices } = await packedHistory(chats);
  const pack = keysLike('pack:').find((key) => disk.records.get(key).includes('Answer c0-a'));
  disk.records.set(pack, '"damaged"');
  const library = await restart().library();
  expect((await library.read('c0')).messages).toEqual([]);
  expect(notices).toEqual(['history_damaged']);
  expect(await library.read('c50')).toEqual(chats[50]);
  expect(disk.records.get(pack)).toBe('"damaged"');
});

test.each(['pack:', 'pack-index:'])('a %s record of a newer version is never touched', async (family) => {
  const { disk, restart, keysLike, notices } = await packedHistory(chats);
  const newer = keysLike(family);
  for (const key of newer) disk.records.set(key, '{"version":2}');
  const shelves = restart();
  const library = await shelves.library();
  const refusal = await library.list({}).then(
    () => notices[0],
    (error) => error.code,
  );
  expect(refusal).toBe('history_newer');
  expect(await library.read('c0')).toBeUndefined();

  const more = chats.map(({ id }) => conversation(`${id}-more`));
  for (const chat of more) await shelves.save(chat, chat.messages);
  await settle();
  expect(await Promise.all(more.map(({ id }) => library.read(id)))).toEqual(more);
  expect(new Set(newer.map((key) => disk.records.get(key)))).toEqual(new Set(['{"version":2}']));
  expect(keysLike('damaged:')).toEqual([]);
});
