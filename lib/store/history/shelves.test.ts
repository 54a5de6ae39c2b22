import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  answer,
  conversation,
  createDisk,
  OTHER_SITE,
  question,
  SITE,
} from '../../../tests/support/history.ts';

const ids = (items) => items.map(({ id }) => id);
const series = (count: number) =>
  Array.from({ length: count }, (_, n) => conversation(`c${n}`, { updatedAt: n }));
const plus = (chat, ...messages) => ({ ...chat, messages: [...chat.messages, ...messages] });
const stored = async (disk) => ids((await (await disk.host().library()).list({})).entries);

describe('shelves', () => {
  test('each site gets back its open conversation, recent ones and draft after a restart', async () => {
    const disk = createDisk();
    const first = disk.host();
    await first.add(...series(8), conversation('b', { shelf: OTHER_SITE }));
    await first.setOpen(SITE, 'c1');
    await first.saveDraft(SITE, 'half a thought');

    const second = disk.host();
    const front = await second.front(SITE);
    expect(front.openId).toBe('c1');
    expect(ids(front.recent)).toEqual(['c7', 'c6', 'c5', 'c4', 'c3']);
    expect(await second.load(SITE, 'c1')).toEqual(series(2)[1]);
    expect(await second.draft(SITE)).toBe('half a thought');
    expect(ids((await second.front(OTHER_SITE)).recent)).toEqual(['b']);
    expect(await second.draft(OTHER_SITE)).toBe('');
    expect(await second.load(OTHER_SITE, 'c1')).toBeUndefined();
  });

  test('a site that was only visited leaves no trace', async () => {
    const disk = createDisk();
    const host = disk.host();
    await Promise.all([
      host.front(SITE),
      host.setOpen(SITE, undefined),
      host.draft(SITE),
      host.saveDraft(SITE, ''),
    ]);
    expect(disk.dump()).toBe('');
  });

  test('opening reads one conversation, and a streamed delta writes one record', async () => {
    const disk = createDisk();
    await disk.host().add(...series(30));
    const host = disk.host();
    disk.read = [];
    disk.written = [];
    await host.front(SITE);
    const chat = await host.load(SITE, 'c29');
    const longer = answer('c29-a', 'More');
    await host.save({ ...chat, messages: [chat.messages[0], longer] }, [longer]);
    expect(disk.read.filter((key) => !key.includes('c29') && key !== `shelf:${SITE}`)).toEqual([]);
    expect(disk.written).toEqual(['message:c29:c29-a']);
  });

  test('calls that are not awaited take effect in order, and a removed message leaves the disk', async () => {
    const disk = createDisk();
    const host = disk.host();
    const chat = conversation('c');
    const retried = { ...chat, messages: [chat.messages[0], answer('again')] };
    host.save(chat, chat.messages);
    host.save(retried, [retried.messages[1]]);
    expect(await host.load(SITE, 'c')).toEqual(retried);
    expect(disk.dump()).not.toContain('c-a');
  });

  test.each([0, 1])(
    'a kill after %i writes of a save leaves the old or the new conversation',
    async (writes) => {
      const disk = createDisk();
      const host = disk.host();
      const chat = conversation('c');
      await host.add(chat);
      const retried = { ...chat, messages: [chat.messages[0], answer('again')] };
      disk.writesLeft = writes;
      await expect(host.save(retried, [retried.messages[1]])).rejects.toThrow('Killed');
      disk.writesLeft = Infinity;

      const restarted = disk.host();
      expect(await restarted.load(SITE, 'c')).toEqual(writes ? retried : chat);
      expect(restarted.notices).toEqual([]);
      await (await restarted.library()).remove('c');
      expect(disk.dump()).toBe('');
    },
  );
});

describe('two tabs', () => {
  async function twoTabs() {
    const disk = createDisk();
    await disk.host().add(conversation('c'));
    const [a, b] = [disk.host(), disk.host()];
    const [chat] = await Promise.all([a.load(SITE, 'c'), b.load(SITE, 'c')]);
    return { a, b, chat, current: () => disk.host().load(SITE, 'c') };
  }

  test('however their saves interleave, every question is kept, followed by its own answer', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.nat(1), { maxLength: 16 }), async (turns) => {
        const { a, b, chat, current } = await twoTabs();
        const views = [chat, chat];
        await Promise.all(
          turns.map((tab) => {
            const count = views[tab].messages.length;
            const message = count % 2 ? answer(`t${tab}-${count - 1}-a`) : question(`t${tab}-${count}`);
            views[tab] = plus(views[tab], message);
            return [a, b][tab].save(views[tab], [message]);
          }),
        );
        const order = ids((await current()).messages);
        expect(order).toHaveLength(2 + turns.length);
        for (const own of views.map((view) => ids(view.messages))) {
          expect(order.filter((id) => own.includes(id))).toEqual(own);
        }
        for (const id of order.slice(2).filter((id) => id.endsWith('-a'))) {
          expect(`${order[order.indexOf(id) - 1]}-a`).toBe(id);
        }
      }),
      { seed: 1 },
    ));

  test('a stale tab undoes neither a rename, a pin nor a retry', async () => {
    const { a, b, chat, current } = await twoTabs();
    await a.save({ ...chat, messages: [chat.messages[0], answer('retry')] }, [answer('retry')]);
    await (await a.library()).amend('c', { title: 'Renamed', pinned: true });
    await b.save(plus(chat, question('next')), [question('next')]);
    expect(await current()).toMatchObject({ title: 'Renamed', pinned: true });
    expect(ids((await current()).messages)).toEqual(['c-q', 'retry', 'next']);
  });

  test('a conversation deleted in one tab comes back whole when the other goes on with it', async () => {
    const { a, b, chat, current } = await twoTabs();
    await (await a.library()).remove('c');
    await b.save(plus(chat, question('next')), [question('next')]);
    expect(await current()).toEqual(plus(chat, question('next')));
  });

  test('sending in one tab keeps the draft typed in the other', async () => {
    const { a, b } = await twoTabs();
    await a.saveDraft(SITE, 'from a');
    await b.saveDraft(SITE, 'from b');
    await a.saveDraft(SITE, '');
    expect(await b.draft(SITE)).toBe('from b');
    await b.saveDraft(SITE, '');
    expect(await a.draft(SITE)).toBe('');
  });
});

describe('full storage', () => {
  test('gives up the oldest conversation of any site that is not pinned, open or in use', async () => {
    const disk = createDisk();
    const host = disk.host(['running']);
    const bulky = [question('q', 'x'.repeat(2000))];
    await host.add(
      conversation('pinned', { updatedAt: 1, pinned: true }),
      conversation('open', { updatedAt: 2, shelf: OTHER_SITE }),
      conversation('running', { updatedAt: 3 }),
      conversation('oldest', { updatedAt: 4, shelf: OTHER_SITE, messages: bulky }),
      conversation('younger', { updatedAt: 5 }),
    );
    await host.setOpen(OTHER_SITE, 'open');
    disk.quota = disk.used();
    await host.add(conversation('new', { updatedAt: 6 }));

    expect(await stored(disk)).toEqual(['pinned', 'new', 'younger', 'running', 'open']);
    expect(host.notices).toEqual([
      { code: 'history_evicted', message: expect.stringContaining('Chat oldest') },
    ]);
    expect(disk.dump()).not.toContain('oldest');
  });

  test('gives up as many as a large message needs, and says so once', async () => {
    const disk = createDisk();
    const host = disk.host();
    await host.add(...series(30));
    disk.quota = disk.used();
    await host.add(conversation('big', { updatedAt: 99, messages: [question('q', 'x'.repeat(4000))] }));
    const left = await stored(disk);
    expect(left).toEqual(['big', ...ids(series(30)).reverse()].slice(0, left.length));
    expect(disk.quota - disk.used()).toBeLessThan(disk.quota / 30);
    expect(host.notices.map(({ message }) => message.match(/c\d+/g))).toEqual([
      ids(series(31 - left.length)),
    ]);
  });

  test('gives up nothing when that makes no room, however often it restarts, and deleting still works', async () => {
    const disk = createDisk();
    const host = disk.host();
    await host.add(...series(10));
    disk.quota = 0;
    for (const id of ['x', 'y'])
      await expect(disk.host().add(conversation(id))).rejects.toMatchObject({ code: 'storage_full' });
    await (await host.library()).remove('c9');
    expect(await stored(disk)).toEqual(ids(series(9)).reverse());
  });

  test('gives up nothing for a draft, nor for a refusal that passes', async () => {
    const disk = createDisk();
    const host = disk.host();
    await host.add(...series(3));
    disk.quota = disk.used();
    await expect(host.saveDraft(SITE, 'A draft')).rejects.toMatchObject({ code: 'storage_full' });
    const { set } = disk.plain;
    disk.plain.set = (entries) => set(entries).finally(() => Object.assign(disk, { quota: Infinity }));
    await host.add(conversation('new', { updatedAt: 9 }));
    expect([await stored(disk), host.notices]).toEqual([['new', 'c2', 'c1', 'c0'], []]);
  });

  test('refuses when nothing may go, and the next save makes up for it', async () => {
    const disk = createDisk();
    const host = disk.host();
    const chat = conversation('c');
    await host.add(chat, conversation('pinned', { pinned: true }));
    disk.quota = disk.used();
    const longer = { ...chat, messages: [chat.messages[0], answer('c-a', 'x'.repeat(100))] };
    await expect(host.save(longer, [longer.messages[1]])).rejects.toMatchObject({ code: 'storage_full' });
    expect(await stored(disk)).toEqual(['pinned', 'c']);

    disk.quota = Infinity;
    await host.save(longer, []);
    expect(await disk.host().load(SITE, 'c')).toEqual(longer);
  });
});

describe('records that cannot be read', () => {
  test.each(['null', '"text"', '{}', '{"data":{"role":"user"},"version":1}'])(
    'the message %s is set aside and reported once, and the rest opens',
    async (json) => {
      const disk = createDisk();
      await disk.host().add(conversation('c'));
      disk.records.set('message:c:c-a', json);
      const host = disk.host();
      await host.load(SITE, 'c');
      expect(ids((await host.load(SITE, 'c')).messages)).toEqual(['c-q']);
      expect(host.notices).toMatchObject([{ code: 'history_damaged' }]);
      expect(disk.records.get('damaged:message:c:c-a')).toBe(json);
    },
  );

  test('a damaged head and front are rebuilt from the messages', async () => {
    const disk = createDisk();
    await disk.host().add(...series(2));
    disk.records.set('chat:c1', '7').set(`shelf:${SITE}`, '7');
    const host = disk.host();
    expect(await host.load(SITE, 'c1')).toEqual({ ...series(2)[1], title: 'Question c1-q' });
    await host.add(conversation('new', { updatedAt: 9 }));
    expect(ids((await host.front(SITE)).recent)).toEqual(['new', 'c1', 'c0']);
  });

  test('the rest opens even with no room to set a record aside', async () => {
    const disk = createDisk();
    await disk.host().add(conversation('c'));
    disk.records.set('message:c:c-a', '7');
    disk.quota = disk.used();
    expect(ids((await disk.host().load(SITE, 'c')).messages)).toEqual(['c-q']);
  });

  test('records of a newer version are reported and never touched', async () => {
    const disk = createDisk();
    const host = disk.host();
    const chat = conversation('c');
    await host.add(chat);
    for (const key of disk.records.keys()) disk.records.set(key, '{"version":2}');
    const before = disk.dump();

    expect(await host.front(SITE)).toEqual({ recent: [] });
    expect(await host.load(SITE, 'c')).toBeUndefined();
    await host.setOpen(SITE, 'c');
    await expect(host.save(chat, chat.messages)).rejects.toMatchObject({ code: 'history_newer' });
    await (await host.library()).restore(chat);
    await (await host.library()).clear(SITE);
    expect(disk.dump()).toBe(before);
    expect(host.notices).toEqual([
      { code: 'history_newer', message: expect.stringContaining('newer version') },
    ]);
  });
});
