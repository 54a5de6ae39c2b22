import { createShelves } from '../../lib/store/history/shelves.ts';
import { createMemoryStore } from '../../lib/store/memory-store.ts';

const answerText = (n: number) => `Answer ${n} is about **tides**, which follow the [Moon](/moon).

- Spring tides come at new and full moon, when the range is greatest.
- Neap tides come at the quarters, when \`range\` is least.

The shape of a coast matters as much as the sky does, so tables are made for each harbour.`;

/** The stored records of a conversation of `count` messages that is open on the page's shelf. */
export async function longConversation(url: string, count: number) {
  const page = { url, title: 'Tides' };
  const messages = Array.from({ length: count }, (_, n) => ({
    id: `m${n}`,
    at: n,
    ...(n % 2
      ? {
          role: 'assistant',
          status: 'done',
          model: { provider: 'custom', id: 'test-model' },
          linkBase: url,
          parts: [{ type: 'text', step: 0, text: answerText(n) }],
        }
      : { role: 'user', page, text: `Question ${n}?` }),
  }));
  const shelf = new URL(url).origin;
  const store = createMemoryStore();
  const shelves = createShelves(store, { inUse: () => [], report: () => {} });
  await shelves.save(
    { id: 'long', shelf, title: 'Long', createdAt: 0, updatedAt: count, pinned: false, messages },
    messages,
  );
  await shelves.setOpen(shelf, 'long');
  const keys = await store.keys('');
  const values = await store.get(keys);
  return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
}
