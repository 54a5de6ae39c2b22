import { setImmediate } from 'node:timers/promises';
import { packed } from '../../lib/store/history/packed-store.ts';
import { createShelves } from '../../lib/store/history/shelves.ts';
import { singleWriter } from '../../lib/store/key-value-store.ts';
import { createMemoryStore } from '../../lib/store/memory-store.ts';
import { answer, conversation, question } from '../../tests/support/history.ts';

const ANSWER = 'The tide rises and falls twice a day because the Moon pulls on the oceans. '.repeat(14);
export const LAST_WORDS = 'That is all about tides.';

/** The records of `count` four-message conversations, dealt over `shelves`, as the product itself writes them. */
export async function historyRecords(count: number, shelves: string[]): Promise<[string, unknown][]> {
  const store = createMemoryStore();
  const history = createShelves(singleWriter(packed(store)), { inUse: () => [], notify: console.error });
  for (let n = 0; n < count; n++) {
    const id = `c${n}`;
    const messages = [
      question('q1'),
      answer('a1', ANSWER),
      question('q2'),
      answer('a2', `${ANSWER}\n\n${LAST_WORDS}`),
    ];
    const chat = conversation(id, {
      shelf: shelves[n % shelves.length],
      updatedAt: Date.UTC(2026, 0) + n,
      messages,
    });
    await history.save(chat, messages);
    await history.setOpen(chat.shelf, id);
  }
  // Lets a sweep that is under way finish.
  await setImmediate();
  const keys = await store.keys('');
  const values = await store.get(keys);
  return keys.map((key, index) => [key, values[index]]);
}
