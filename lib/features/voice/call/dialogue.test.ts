import { expect, test, vi } from 'vitest';
import { gate } from '../../../../tests/support/chat.ts';
import { prepareCall } from '../../../../tests/support/voice-call.ts';
import { estimateTokens } from '../../../base/tokens.ts';

const counting = (label: string) => ({ name: 'count', arguments: { label } });

test('a sync whose reply was lost is sent again, and nothing shows twice', async () => {
  const { view, link, replies, start } = await prepareCall();
  const peer = await start();
  link.lostReplies = 2;
  replies.push({ text: 'Twice a day.' });
  peer.hear('How often?');
  await expect.poll(() => link.lostReplies).toBeLessThan(0);
  expect(view.texts()).toEqual(['', '', 'How often?', 'Twice a day.']);
  expect(view.state().conversation.title).toBe('How often?');
});

test('speaking keeps the calls that have not begun from running', async () => {
  const { ran, link, replies, start } = await prepareCall();
  const peer = await start();
  const { hold, release } = gate();
  link.toolsWaitFor = hold;
  replies.push({ calls: [counting('first'), counting('second')] });
  peer.hear('Count twice.');
  await expect.poll(() => ran).toEqual(['first']);
  peer.hear('Stop!');
  release();
  await expect.poll(peer.outputs).toEqual(['Counted.', expect.stringContaining('Not run')]);
  expect(ran).toEqual(['first']);
});

test('a result that outlasts its connection is told to the next, which may not act on it', async () => {
  const { ran, link, replies, start, connection } = await prepareCall();
  const { hold, release } = gate();
  link.toolsWaitFor = hold;
  replies.push({ calls: [counting('first')] });
  const peer = await start();
  peer.hear('Count.');
  await expect.poll(() => ran).toEqual(['first']);
  peer.drop();
  const next = await connection(1);
  release();
  await expect.poll(() => next.texts().at(-1)).toMatch(/Do not repeat it.*Counted/s);
  await expect.poll(next.requests).toMatchObject(Array(2).fill({ response: { tool_choice: 'none' } }));
  expect(next.refused).toEqual([]);
});

test('after 30 steps the model must speak, and a 31st does not run', async () => {
  const { ran, replies, start } = await prepareCall();
  const peer = await start();
  replies.push(...Array.from({ length: 40 }, (_, n) => ({ calls: [counting(`step ${n}`)] })));
  peer.hear('Count.');
  await expect.poll(() => peer.outputs().length).toBe(31);
  expect(ran).toHaveLength(30);
  expect(peer.outputs().at(-1)).toContain('too many calls');
  expect(peer.requests().findIndex(({ response }) => response?.tool_choice === 'none')).toBe(29);
});

test('a result of 8,000 tokens goes whole, and a longer one is cut', async () => {
  const { link, replies, start } = await prepareCall();
  const peer = await start();
  // A digit is estimated as one token.
  for (const [turn, tokens] of [8000, 8001].entries()) {
    link.result = '7'.repeat(tokens);
    replies.push({ calls: [counting(`${tokens}`)] });
    peer.hear('Count.');
    await expect.poll(() => peer.requests().length).toBe(turn + 1);
  }
  const [whole, cut] = peer.outputs();
  expect(whole).toBe('7'.repeat(8000));
  expect(cut).toMatch(/^7{7000,8000}\s.*cut/is);
  expect(estimateTokens(cut)).toBeLessThan(8100);
});

test('a model that goes in circles is made to speak, and is not asked again if it will not', async () => {
  const { view, ran, replies, start } = await prepareCall();
  const peer = await start();
  replies.push(...Array.from({ length: 20 }, () => ({ calls: [counting('again')] })));
  peer.hear('Count.');
  await expect.poll(() => peer.outputs().length).toBe(5);
  await view.request('chat.stop');
  await view.idle();
  expect(ran).toHaveLength(4);
  expect(peer.requests().map(({ response }) => response?.tool_choice)).toEqual([
    undefined,
    undefined,
    undefined,
    'none',
  ]);
});

test('a tab that is revoked, or has left its site, is out of the call’s reach', async () => {
  const { view, replies, start } = await prepareCall();
  const peer = await start();
  async function read() {
    const before = peer.requests().length;
    replies.push({ calls: [{ name: 'read_active_tab' }] });
    peer.hear('Read it.');
    await expect.poll(() => peer.requests().length).toBe(before + 1);
    return peer.outputs().at(-1);
  }
  expect(await read()).toContain('The tide turns');
  await view.goTo('https://b.example/');
  expect(await read()).toContain('or is not allowed');
  await view.goTo('https://a.example/other');
  expect(await read()).toContain('The tide turns');
  await view.request('permissions.revokeTab', { id: 1 });
  expect(await read()).toContain('or is not allowed');
});

test('a private call leaves nothing on disk', async () => {
  const { view, stored, start } = await prepareCall();
  await view.request('history.startNew', { private: true });
  (await start()).hear('A secret.');
  await expect.poll(view.texts).toContain('This is the peer.');
  await view.request('chat.stop');
  await view.idle();
  expect(await stored()).not.toMatch(/A secret|voice_/);
});

test('usage reaches the log with its counts, and malformed events are passed over', async () => {
  const { view, start } = await prepareCall();
  const peer = await start();
  peer.send({ type: 'response.done' });
  peer.send({ type: 'response.output_audio_transcript.delta', item_id: 'x', delta: 5 });
  peer.hear('Hello.');
  const usage = async () =>
    (await view.request('log.read', {})).events.filter(({ name }) => name === 'voice_usage');
  await expect
    .poll(usage)
    .toMatchObject([{ usage: { input_tokens: 1000, output_token_details: { audio_tokens: 400 } } }]);
  expect(view.texts().slice(2)).toEqual(['Hello.', 'This is the peer.']);
});

test('a typed message shows only once it is stored, and what is spoken meanwhile follows it', async () => {
  const { host, view, stored, start } = await prepareCall();
  const peer = await start();
  const { hold, release } = gate();
  const { shelves } = host.threads;
  const { save } = shelves;
  const writes = vi.spyOn(shelves, 'save').mockImplementation((...args) => hold.then(() => save(...args)));
  const syncs = vi.spyOn(host.live, 'sync');
  const sent = view.request('chat.send', { text: 'Typed.' });
  await expect.poll(() => JSON.stringify(writes.mock.calls)).toContain('Typed.');
  peer.hear('Spoken.');
  await expect.poll(() => JSON.stringify(syncs.mock.calls)).toContain('Spoken.');
  expect(view.texts()).not.toContain('Typed.');
  release();
  await sent;
  await expect
    .poll(() => view.texts().slice(2))
    .toEqual(['Typed.', 'This is the peer.', 'Spoken.', 'This is the peer.']);
  expect(await stored()).toContain('Typed.');
});

test('a second call is refused', async () => {
  const { view, start } = await prepareCall();
  await start();
  await expect(view.request('voice.start')).rejects.toMatchObject({ code: 'busy' });
});

test('a typed message may take 64,000 tokens', async () => {
  const { view, start } = await prepareCall();
  const peer = await start();
  await expect(view.request('chat.send', { text: '7'.repeat(64_001) })).rejects.toThrow(
    'too long for a call',
  );
  await view.request('chat.send', { text: '7'.repeat(64_000) });
  await expect.poll(peer.texts).toEqual(['7'.repeat(64_000)]);
});

test('a key may have 4,096 characters, and a longer one leaves the saved one', async () => {
  const { host, view } = await prepareCall();
  await view.request('voice.saveKey', 'k'.repeat(4096));
  await expect(view.request('voice.saveKey', 'x'.repeat(4097))).rejects.toThrow('limit of 4096');
  expect(await host.settings.key('openai')).toBe('k'.repeat(4096));
});

test('forking ends the call and shows the fork', async () => {
  const { host, view, start } = await prepareCall();
  await view.ask('In writing.');
  (await start()).hear('Aloud.');
  await expect.poll(view.texts).toContain('This is the peer.');
  const { id, messages } = view.state().conversation;
  await view.request('chat.fork', { id: messages[1].id });
  await expect.poll(() => host.live).toBeUndefined();
  await view.idle();
  expect(view.state().conversation.id).not.toBe(id);
  expect(view.texts()).toEqual(['In writing.', expect.stringContaining('test model')]);
});
