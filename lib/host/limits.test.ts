import { expect, onTestFinished, test, vi } from 'vitest';
import { gate } from '../../tests/support/chat.ts';
import { startHost } from '../../tests/support/test-host.ts';
import { checkRoom } from '../chat/prompt-limits.ts';
import { titleOf } from './run.ts';
import { Thread } from './thread.ts';

const file = (text = '') => ({ type: 'text', name: 'a.txt', text });
const storedAs = (chars) => [file('x'.repeat(chars - JSON.stringify([file()]).length))];

/** A chat whose answer is still being written, so that further messages only queue. */
async function busyChat() {
  const { model, openView } = await startHost();
  const view = await openView();
  model.reply({ text: 'A1', hold: gate().hold });
  await view.request('chat.send', { text: 'Q1' });
  return view;
}

test.for([
  ['characters', 1_000_000, (size) => ({ text: 'x'.repeat(size) }), 'a million characters'],
  ['files', 10, (size) => ({ text: '', attachments: Array(size).fill(file()) }), 'at most 10 files'],
  ['stored characters of files', 8_000_000, (size) => ({ text: '', attachments: storedAs(size) }), '8 MB'],
])('a message holds so many %s: %i', async ([, limit, promptOf, cause]) => {
  const view = await busyChat();
  await view.request('chat.send', promptOf(limit));
  await expect(view.request('chat.send', promptOf(limit + 1))).rejects.toThrow(cause);
  expect(view.state().queue).toHaveLength(1);
});

test('20 messages wait, and a 21st is refused even if all are sent at once', async () => {
  const view = await busyChat();
  const texts = Array.from({ length: 21 }, (_, n) => `Q${n}`);
  const sent = await Promise.all(texts.map((text) => view.command('chat.send', { text })));
  expect(sent).toEqual([...Array(20).fill(true), false]);
  expect(view.notices()).toMatchObject([{ message: 'At most 20 messages can wait for an answer.' }]);
  expect(view.state().queue.map(({ prompt }) => prompt.text)).toEqual(texts.slice(0, 20));
});

test.for([80, 81])('a question of %i characters gives a title of 80', (size) => {
  expect(titleOf({ text: '🌊'.repeat(size) })).toBe('🌊'.repeat(80));
});

test('a change is stored within 400 ms, however many follow it', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const titles = [];
  const thread = new Thread({ messages: [] }, async ({ title }) => titles.push(title) > 0);
  thread.apply({ type: 'info', info: { title: 'First' } });
  await vi.advanceTimersByTimeAsync(399);
  thread.apply({ type: 'info', info: { title: 'Second' } });
  expect(titles).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  expect(titles).toEqual(['Second']);
});

test('a conversation and its queue take a message up to 40 MB in all, and no byte more', () => {
  const [messages, queue] = [30_000_000, 9_000_000].map((length) => [{ text: 'x'.repeat(length) }]);
  const filling = (bytes: number) => ({
    text: 'x'.repeat(bytes - JSON.stringify([...messages, ...queue, { text: '' }]).length),
  });
  checkRoom({ conversation: { messages }, queue }, filling(40_000_000));
  expect(() => checkRoom({ conversation: { messages }, queue }, filling(40_000_001))).toThrow(
    'at most 40 MB',
  );
});
