import { describe, expect, test, vi } from 'vitest';
import { gate } from '../../../../tests/support/chat.ts';
import { fakeClock } from '../../../../tests/support/clock.ts';
import { prepareCall } from '../../../../tests/support/voice-call.ts';

const asksToAct = (peer) => peer.requests().filter(({ response }) => response?.tool_choice !== 'none');

describe('when the line drops', () => {
  test('the user is shown and told that speech was lost, once until they take a turn', async () => {
    const { view, replies, start, connection } = await prepareCall();
    replies.push({ text: 'The line was down.' });
    (await start()).drop();
    const second = await connection(1);
    await expect.poll(view.texts).toContain('The line was down.');
    expect(view.state().live.missed).toBe(true);
    expect(second.texts()).toEqual([expect.stringContaining('you heard nothing')]);
    expect(asksToAct(second)).toEqual([]);

    second.drop();
    const third = await connection(2);
    expect(third.requests()).toEqual([]);
    third.hear('As I was saying.');
    await expect.poll(() => view.state().live.missed).toBe(false);
  });

  test('a user who was muted has lost nothing', async () => {
    const { view, start, connection } = await prepareCall();
    const peer = await start();
    await view.request('voice.mute', true);
    peer.drop();
    const next = await connection(1);
    await expect.poll(() => view.state().live.status).toBe('listening');
    expect([next.requests(), view.state().live.missed]).toEqual([[], undefined]);
  });

  test('messages typed into the dead line are asked again, and are no memory', async () => {
    const { view, replies, start, connection } = await prepareCall();
    const peer = await start();
    await view.request('chat.send', { text: 'Answered.' });
    await expect.poll(view.texts).toContain('This is the peer.');
    peer.deaf = true;
    await view.request('chat.send', { text: 'Lost.' });
    await view.request('chat.send', { text: 'Lost too.' });
    replies.push({ text: 'Both arrived.' });
    peer.drop();
    const next = await connection(1);
    await expect.poll(() => view.texts().slice(4)).toEqual(['Lost.', '', 'Lost too.', 'Both arrived.']);
    expect(next.texts()).toEqual([
      expect.stringMatching(/^(?!.*Lost).*User: Answered/s),
      'Lost.',
      'Lost too.',
    ]);
    expect(asksToAct(next)).toHaveLength(1);
  });

  test('a message whose response had begun without a word is asked again', async () => {
    const { view, start, connection } = await prepareCall();
    const peer = await start();
    peer.deaf = true;
    await view.request('chat.send', { text: 'Well?' });
    peer.send({ type: 'response.created' });
    await expect.poll(() => view.state().conversation.messages.at(-1).status).toBe('streaming');
    peer.drop();
    await connection(1);
    await expect.poll(() => view.texts().slice(2)).toEqual(['Well?', 'This is the peer.']);
    await expect.poll(() => view.state().conversation.messages.at(-1).status).toBe('done');
  });

  test('the end of the answer that a message interrupted does not count as its own', async () => {
    const { view, replies, start, connection } = await prepareCall();
    const peer = await start();
    replies.push({ text: 'A long story.', hold: gate().hold });
    await view.request('chat.send', { text: 'Tell me.' });
    await expect.poll(view.texts).toContain('A');
    peer.deaf = true;
    await view.request('chat.send', { text: 'Stop that.' });
    peer.send({ type: 'response.done', response: { status: 'cancelled' } });
    await expect.poll(() => view.state().conversation.messages[3].status).toBe('stopped');
    peer.drop();
    const next = await connection(1);
    await expect.poll(() => next.texts().slice(1)).toEqual(['Stop that.']);
  });

  test('a message that led to an action is not asked again', async () => {
    const { view, ran, link, replies, start, connection } = await prepareCall();
    const peer = await start();
    link.toolsWaitFor = gate().hold;
    replies.push({ calls: [{ name: 'count', arguments: { label: 'once' } }] });
    await view.request('chat.send', { text: 'Count.' });
    await expect.poll(() => ran).toEqual(['once']);
    peer.drop();
    const next = await connection(1);
    await expect.poll(view.texts).toContain('This is the peer.');
    expect(next.texts()).not.toContain('Count.');
    expect(asksToAct(next)).toEqual([]);
  });
});

describe('time limits', () => {
  /** A sync takes up to this long to reach the views. */
  const SHOWN_MS = 100;

  async function onTheClock() {
    const call = await prepareCall();
    const pass = fakeClock();
    const peer = await call.start();
    await pass(SHOWN_MS);
    return { ...call, pass, peer, status: () => call.view.state().live?.status };
  }

  test('5 minutes of silence end the call, and a word starts them again', async () => {
    const { view, pass, peer, status } = await onTheClock();
    await pass(200_000);
    peer.hear('Still here.');
    await pass(299_999);
    expect(status()).toBe('listening');
    await pass(SHOWN_MS);
    expect(status()).toBeUndefined();
    expect(view.notices()).toMatchObject([{ message: expect.stringContaining('for 5 minutes') }]);
    expect(view.texts()).toContain('Still here.');
  });

  test.each([
    [5, 'listening'],
    [6, undefined],
  ])('after %i failed tries in 30 s the call is %s', async (failures, after) => {
    const { service, pass, peer, status } = await onTheClock();
    service.down = true;
    peer.drop();
    await pass(29_999);
    expect([service.dials - 1, status()]).toEqual([5, 'reconnecting']);
    service.down = failures === 6;
    await pass(60_000);
    expect([service.dials - 1, status()]).toEqual([6, after]);
  });

  test.each([
    [30_000, undefined],
    [30_001, 'listening'],
  ])('when the last try holds for %i ms and drops, the call is %s', async (ms, after) => {
    const { service, pass, peer, status } = await onTheClock();
    service.down = true;
    peer.drop();
    await pass(29_999);
    service.down = false;
    while (!service.peers[1]?.received.length) await pass(1);
    await pass(ms);
    service.peers[1].drop();
    await pass(1000);
    expect(status()).toBe(after);
  });

  test.each([
    [4999, 1],
    [5000, 2],
  ])(
    'a route that is lost for %i ms makes %i connections, and the user is shown the gap',
    async (ms, count) => {
      const { view, service, pass, peer } = await onTheClock();
      peer.enter('disconnected');
      await pass(ms);
      peer.enter('connected');
      await pass(10_000);
      expect(service.peers).toHaveLength(count);
      expect(view.state().live).toMatchObject({ status: 'listening', missed: true });
    },
  );

  test.each([
    [{ answersInMs: 19_999 }, []],
    [{ answersInMs: 20_000 }, ['voice_unreachable']],
    [{ opensInMs: 14_999 }, []],
    [{ opensInMs: 15_000 }, ['voice_dropped']],
  ])('dialling a service with %j gives the notices %j', async (delays, codes) => {
    const { view, service } = await prepareCall();
    const pass = fakeClock();
    Object.assign(service, delays);
    await view.request('voice.start');
    await expect.poll(() => service.dials).toBe(1);
    await pass(25_000);
    expect(view.notices().map(({ code }) => code)).toEqual(codes);
    expect(view.state().live?.status).toBe(codes.length ? undefined : 'listening');
  });

  test('the host gives a call up after 45 s without a sync', async () => {
    const { host, view, link, pass, status } = await onTheClock();
    await host.live.sync({ state: view.state().live, updates: [], log: [], notices: [], ended: false });
    link.cut = true;
    await pass(44_999);
    expect(status()).toBe('listening');
    await pass(1);
    expect(view.notices()).toMatchObject([{ code: 'voice_dropped' }]);
  });

  test.each([
    ['2027-02-25T23:59:00Z', 'gpt-4o-mini-transcribe'],
    ['2027-02-26T00:00:00Z', 'gpt-transcribe'],
  ])('at %s speech is written down by %s', async (now, model) => {
    const { start } = await prepareCall();
    fakeClock();
    vi.setSystemTime(now);
    expect((await start()).config.audio.input.transcription).toEqual({ model });
  });

  test.each([
    [['gpt-4o-mini-transcribe'], { model: 'gpt-transcribe' }, []],
    [['gpt-4o-mini-transcribe', 'gpt-transcribe'], { model: 'whisper-1' }, []],
    [['gpt-4o-mini-transcribe', 'gpt-transcribe', 'whisper-1'], undefined, ['voice_untranscribed']],
  ])(
    'an account without %j gets %j, and keeps the rest of its session',
    async (withheld, transcription, notices) => {
      const { start, service, view } = await prepareCall();
      const pass = fakeClock();
      vi.setSystemTime('2027-01-01');
      service.withheld.push(...withheld);
      const { config } = await start();
      await pass(500);
      expect([config.audio.input.transcription, view.notices().map(({ code }) => code)]).toEqual([
        transcription,
        notices,
      ]);
      expect(config.tools).not.toEqual([]);
    },
  );

  test('a model that fails only at the first words gives way to the next', async () => {
    const { start } = await prepareCall();
    const pass = fakeClock();
    vi.setSystemTime('2027-01-01');
    const peer = await start();
    for (const code of ['audio_unintelligible', 'model_not_found'])
      peer.send({
        type: 'conversation.item.input_audio_transcription.failed',
        item_id: code,
        error: { code, message: 'Failed.' },
      });
    await pass(500);
    expect(peer.config.audio.input.transcription).toEqual({ model: 'gpt-transcribe' });
  });
});

test.each([
  [2 ** 30, 262_144],
  [262_145, 262_144],
  [65_536, 65_536],
])('with a peer that takes %i bytes, a text is split past %i less 1,024', async (announced, limit) => {
  const { view, service, start } = await prepareCall();
  service.maxMessageSize = announced;
  const peer = await start();
  // As JSON, a text has two quotation marks more.
  const [whole, split] = [0, 1].map((more) => 'z'.padStart(limit - 1024 - 2 + more, 'a '.padEnd(50)));
  for (const text of [whole, split]) await view.request('chat.send', { text });
  await expect.poll(() => peer.texts().at(-1)?.length < whole.length).toBe(true);
  const [first, ...rest] = peer.texts();
  expect([first === whole, rest.length, rest.join('') === split]).toEqual([true, 2, true]);
});

test('a message that waited in another site’s chat is asked there, and not in the call', async () => {
  const { model, openView, start } = await prepareCall();
  const other = await openView({ id: 2, windowId: 2, url: 'https://b.example/' });
  const { hold, release } = gate();
  model.reply({ text: 'One', hold }, 'Two');
  for (const text of ['First', 'Queued']) await other.request('chat.send', { text });
  const peer = await start();
  release();
  await expect.poll(() => model.requests.at(-1)?.messages.at(-1).content).toBe('Queued');
  expect(peer.texts()).toEqual([]);
});

test('another provider’s key is not saved as OpenAI’s', async () => {
  const { host, view } = await prepareCall();
  await expect(view.request('voice.saveKey', 'sk-ant-api03-abcdefgh')).rejects.toThrow('key for Anthropic');
  expect(await host.settings.key('openai')).toBe('sk-test');
});
