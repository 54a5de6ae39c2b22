import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  answer,
  anyConversations,
  conversation,
  createDisk,
  OTHER_SITE,
  question,
  SITE,
} from '../../../tests/support/history.ts';

const ids = (items) => items.map(({ id }) => id);

async function libraryOf(...conversations) {
  const disk = createDisk();
  const host = disk.host();
  await host.add(...conversations);
  const library = await host.library();
  return { disk, host, library, listed: async (query = {}) => ids((await library.list(query)).entries) };
}

test('lists one site or all, pinned first and then the newest', async () => {
  const { library, listed } = await libraryOf(
    conversation('old', { updatedAt: 1 }),
    conversation('new', { updatedAt: 2 }),
    conversation('elsewhere', { updatedAt: 3, shelf: OTHER_SITE }),
  );
  expect(await listed({ shelf: SITE })).toEqual(['new', 'old']);
  await library.amend('old', { pinned: true });
  expect(await listed()).toEqual(['old', 'elsewhere', 'new']);
  expect(await library.list({ limit: 2 })).toMatchObject({ more: true, entries: { length: 2 } });
  expect(await library.list({ limit: 3 })).toMatchObject({ more: false });
});

test('a shelf’s recent conversations follow every rename, delete and undo', () =>
  fc.assert(
    fc.asyncProperty(anyConversations, fc.array(fc.tuple(fc.nat(7), fc.nat(2))), async (all, steps) => {
      const { library, host } = await libraryOf(...all);
      const expected = new Map(all.map((one) => [one.id, one]));
      for (const [n, action] of steps) {
        const chat = expected.get(`c${n}`);
        if (!chat) continue;
        if (action === 0) {
          await library.amend(chat.id, { title: 'Renamed' });
          expected.set(chat.id, { ...chat, title: 'Renamed' });
        } else {
          const removed = await library.remove(chat.id);
          if (action === 1) await library.restore(removed);
          else expected.delete(chat.id);
        }
      }
      for (const { id } of all) expect(await library.read(id)).toEqual(expected.get(id));
      const recent = [...expected.values()]
        .filter(({ shelf }) => shelf === SITE)
        .sort((a, b) => b.updatedAt - a.updatedAt);
      expect((await host.front(SITE)).recent).toEqual(
        recent.slice(0, 5).map(({ messages, ...info }) => info),
      );
    }),
    { seed: 2, numRuns: 50 },
  ));

test('deleting the open conversation closes it, and an older one moves up', async () => {
  const { library, host } = await libraryOf(
    ...[0, 1, 2, 3, 4, 5].map((n) => conversation(`c${n}`, { updatedAt: n })),
  );
  await host.setOpen(SITE, 'c5');
  await library.remove('c5');
  const front = await host.front(SITE);
  expect([front.openId, ids(front.recent)]).toEqual([undefined, ['c4', 'c3', 'c2', 'c1', 'c0']]);
  await expect(library.amend('c5', { pinned: true })).rejects.toMatchObject({ code: 'not_found' });
});

test('clearing a site leaves nothing of it, and all of the others', async () => {
  const { library, host, disk } = await libraryOf(conversation('kept', { shelf: OTHER_SITE }));
  const before = disk.dump();
  await host.add(conversation('one', { pinned: true }), conversation('two'));
  await host.setOpen(SITE, 'one');
  await host.saveDraft(SITE, 'draft');
  disk.records.set('message:two:two-a', '"damaged"');
  await host.load(SITE, 'two');
  await library.clear(SITE);
  expect(disk.dump()).toBe(before);
});

describe('search', () => {
  const saying = (text: string) => conversation('c', { messages: [question('q'), answer('a', text)] });

  test.each([
    ['Le Café de Flore', 'CAFE', 'Café'],
    ['Cafe\u0301 noir', 'café', 'Cafe\u0301'],
    ['Die große Straße hier', 'strasse', 'Straße'],
    ['İSTANBUL’da ılık', 'istanbul', 'İSTANBUL'],
    ['It doesn’t work', "doesn't", 'doesn’t'],
    ['東京の天気は晴れ', '天気', '天気'],
    ['오늘 서울 날씨', '서울', '서울'],
    ['مَرْحَبًا بك', 'مرحبا', 'مَرْحَبًا'],
    ['😀😀 𝐁old c++ (a|b)', '(a|b)', '(a|b)'],
  ])('in %s, %s finds %s', async (text, words, match) => {
    const { library } = await libraryOf(saying(text), conversation('other'));
    expect((await library.list({ words })).entries).toMatchObject([{ id: 'c', excerpt: { match } }]);
  });

  test('needs every word, from the title, the site or any message', async () => {
    const { listed } = await libraryOf({ ...saying('Knead the dough'), title: 'Bread' });
    expect(await listed({ words: ' dough  bread a.example ' })).toEqual(['c']);
    expect(await listed({ words: 'dough pizza' })).toEqual([]);
    expect(await listed({ words: 'dough', shelf: OTHER_SITE })).toEqual([]);
  });

  test('reaches the oldest of many, and stops when it is called off', async () => {
    const many = Array.from({ length: 120 }, (_, n) => conversation(`n${n}`, { updatedAt: n + 2 }));
    const { library, listed } = await libraryOf(saying('needle'), ...many);
    expect(await listed({ words: 'needle', limit: 10 })).toEqual(['c']);
    expect((await library.list({ words: 'answer', limit: 50 })).more).toBe(true);
    await expect(library.list({ words: 'needle' }, AbortSignal.abort())).rejects.toThrow();
  });
});

describe('restoring over a stored copy', () => {
  const early = conversation('c');
  const later = { ...early, updatedAt: 5, messages: [...early.messages, question('later')] };

  test('an earlier copy changes nothing', async () => {
    const { library } = await libraryOf(later);
    expect(await library.restore(early)).toEqual(['unchanged']);
    expect(await library.read('c')).toEqual(later);
  });

  test('a later copy brings its messages and keeps those only stored here', async () => {
    const { library } = await libraryOf({ ...early, messages: [...early.messages, question('here')] });
    expect(await library.restore(later)).toEqual(['updated']);
    expect(ids((await library.read('c')).messages)).toEqual(['c-q', 'c-a', 'later', 'here']);
  });

  test('any copy supplies a message that was lost to damage', async () => {
    const { library, disk } = await libraryOf(later);
    disk.records.set('message:c:c-a', '7');
    expect(await library.restore(early)).toEqual(['updated']);
    expect(await library.read('c')).toEqual(later);
  });

  test('a file that holds one conversation twice gives the later copy, with every message', async () => {
    const disk = createDisk();
    const library = await disk.host().library();
    const first = conversation('c', { messages: [question('a')] });
    const second = conversation('c', { updatedAt: 2, messages: [question('b')] });
    expect(await library.restore(first, second, first)).toEqual(['added', 'updated', 'unchanged']);
    expect((await library.read('c')).messages.map(({ id }) => id)).toEqual(['b', 'a']);
  });

  test('nothing is given up to make room', async () => {
    const { library, disk, listed } = await libraryOf(early);
    disk.quota = disk.used();
    await expect(library.restore(conversation('d'))).rejects.toMatchObject({ code: 'storage_full' });
    expect(await listed()).toEqual(['c']);
  });
});

test('any word of any text finds it, with an excerpt from that text', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.string({ unit: 'grapheme', minLength: 1 }), { minLength: 1 }),
      fc.nat(),
      async (words, at) => {
        const text = words.join(' ');
        const { library } = await libraryOf(conversation('c', { messages: [answer('a', text)] }));
        const { entries } = await library.list({ words: words[at % words.length] });
        expect(ids(entries)).toEqual(['c']);
        // A word of marks or spaces alone matches no place in the text.
        if (/[a-z0-9]/i.test(words[at % words.length])) expect(entries[0].excerpt.match).not.toBe('');
        expect(text).toContain(entries[0].excerpt?.match ?? '');
      },
    ),
    { seed: 6, numRuns: 100 },
  ));

test('a search finds the words of a selection and of an attached PDF', async () => {
  const added = {
    selection: 'kestrel',
    documents: [{ title: 'A.pdf', passages: [{ markdown: 'osprey' }], gaps: [] }],
  };
  const { library } = await libraryOf(conversation('c', { messages: [{ ...question('q'), ...added }] }));
  expect(ids((await library.list({ words: 'kestrel osprey' })).entries)).toEqual(['c']);
});
