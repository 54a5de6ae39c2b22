import fc from 'fast-check';
import { SidelongError } from '../../lib/base/failure.ts';
import { createShelves } from '../../lib/store/history/shelves.ts';
import { singleWriter } from '../../lib/store/key-value-store.ts';

export const SITE = 'https://a.example';
export const OTHER_SITE = 'https://b.example';

export function question(id: string, text = `Question ${id}`, at = 1, site = SITE) {
  return { role: 'user', id, at, text, page: { url: `${site}/page`, title: 'A page' } };
}

export function answer(id: string, text = `Answer ${id}`, at = 1) {
  return { role: 'assistant', id, at, status: 'done', parts: [{ type: 'text', step: 0, text }] };
}

export function conversation(id: string, fields = {}) {
  const { updatedAt = 1, shelf = SITE } = fields;
  return {
    id,
    shelf,
    title: `Chat ${id}`,
    createdAt: updatedAt,
    updatedAt,
    pinned: false,
    messages: [question(`${id}-q`, undefined, updatedAt, shelf), answer(`${id}-a`, undefined, updatedAt)],
    ...fields,
  };
}

const anyText = fc.string({ unit: 'binary', maxLength: 30 });

export const anyConversations = fc
  .array(
    fc.record({
      shelf: fc.constantFrom(SITE, OTHER_SITE, 'other'),
      title: anyText,
      updatedAt: fc.nat(),
      pinned: fc.boolean(),
      texts: fc.array(anyText, { maxLength: 6 }),
    }),
    { maxLength: 8 },
  )
  .map((all) =>
    all.map(({ texts, ...fields }, n) =>
      conversation(`c${n}`, {
        ...fields,
        messages: texts.map((text, index) => (index % 2 ? answer : question)(`m${index}`, text)),
      }),
    ),
  );

const sortKeys = (_: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Behaves as `chrome.storage.local` does: JSON only, keys sorted, a quota, and no transactions. */
export function createDisk() {
  const size = (records: Map<string, string>) =>
    [...records].reduce((sum, [key, json]) => sum + key.length + json.length, 0);
  const disk = {
    records: new Map<string, string>(),
    quota: Infinity,
    /** Writes that succeed before the context is killed. */
    writesLeft: Infinity,
    read: [] as string[],
    written: [] as string[],
    used: () => size(disk.records),
    dump: () => [...disk.records].join('\n'),
  };
  const spend = () => {
    if (disk.writesLeft-- <= 0) throw new Error('Killed');
  };
  const plain = {
    async get(keys) {
      disk.read.push(...keys);
      return keys.map((key) => disk.records.get(key)).map((json) => json && JSON.parse(json));
    },
    async set(entries) {
      spend();
      const next = new Map(disk.records);
      for (const [key, value] of Object.entries(entries)) next.set(key, JSON.stringify(value, sortKeys));
      if (size(next) > disk.quota) throw new SidelongError('storage_full', 'No room.');
      disk.written.push(...Object.keys(entries));
      disk.records = next;
    },
    async remove(keys) {
      spend();
      for (const key of keys) disk.records.delete(key);
    },
    async keys(prefix) {
      disk.read.push(...disk.records.keys());
      return [...disk.records.keys()].filter((key) => key.startsWith(prefix));
    },
  };
  const store = singleWriter(plain);
  /** Another host over the same disk: a second tab, or the first after a restart. */
  function host(inUse: string[] = []) {
    const notices = [];
    const shelves = createShelves(store, { inUse: () => inUse, notify: (notice) => notices.push(notice) });
    const add = async (...conversations) => {
      for (const one of conversations) await shelves.save(one, one.messages);
    };
    return { ...shelves, notices, add };
  }
  return Object.assign(disk, { host, plain });
}
