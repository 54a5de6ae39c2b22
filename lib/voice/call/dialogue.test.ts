import { expect, onTestFinished, test } from 'vitest';
import { realtimeSession } from '../../../tests/servers/realtime-session.ts';
import { gate } from '../../../tests/support/chat.ts';
import { startHost } from '../../../tests/support/test-host.ts';
import { deskOf } from '../host/calls.ts';
import { sessionConfig } from '../host/session-config.ts';
import { DEFAULT_OPTIONS } from '../options.ts';
import { Dialogue } from './dialogue.ts';
import { parseEvent } from './events.ts';
import { Outbox } from './outbox.ts';

/** Both halves of a call over a real host, with plain calls in place of WebRTC. `link` can lose the host's replies. */
async function startCall() {
  const ran: string[] = [];
  const link = { lostReplies: 0, toolsWaitFor: Promise.resolve() };
  const count = {
    name: 'count',
    description: 'Counts.',
    parameters: { type: 'object' },
    plan: async ({ label }) => ({
      run: async () => {
        ran.push(label);
        await link.toolsWaitFor;
        return { text: 'Counted.' };
      },
    }),
  };
  const replies = [];
  let dialogue: Dialogue;
  let outbox: Outbox;
  let peer: ReturnType<typeof realtimeSession>;

  function connect() {
    const session = sessionConfig(host, DEFAULT_OPTIONS);
    const next = realtimeSession(session, replies, (data) =>
      queueMicrotask(() => peer === next && parseEvent(data) && dialogue.receive(parseEvent(data))),
    );
    peer = next;
    const channel = { maxBytes: 262_144, send: (event) => next.receive(JSON.stringify(event)) };
    dialogue.connect(channel, { sdp: '', session, model: 'gpt-realtime-2', memory: '' }, []);
    return next;
  }

  const line = {
    start: async (id) => {
      const desk = deskOf(host, id);
      const report = async (sent) => {
        await desk.report(JSON.parse(JSON.stringify(sent)));
        if (link.lostReplies-- > 0) throw new Error('The message channel closed.');
      };
      outbox = new Outbox({ report }, () => undefined);
      dialogue = new Dialogue(desk, outbox);
      connect();
    },
    say: async (typed) => dialogue.say(typed),
    stop: async () => void outbox.end(),
  };
  const { host, openView, stored } = await startHost({
    voice: async () => ({ line }),
    toolSources: [async () => [count]],
  });
  await host.settings.saveKey('openai', 'sk-test');
  const view = await openView();
  return {
    host,
    view,
    stored,
    ran,
    link,
    replies,
    async start() {
      await view.request('voice.start');
      onTestFinished(() => outbox.end());
      return peer;
    },
    reconnect() {
      dialogue.disconnect('interrupted');
      return connect();
    },
  };
}

const counting = (label: string) => ({ name: 'count', arguments: { label } });

test('a report whose reply was lost is sent again, and nothing shows twice', async () => {
  const { view, link, replies, start } = await startCall();
  const peer = await start();
  link.lostReplies = 2;
  replies.push({ text: 'Twice a day.' });
  peer.hear('How often?');
  await expect.poll(() => link.lostReplies).toBeLessThan(0);
  expect(view.texts()).toEqual(['', '', 'How often?', 'Twice a day.']);
  expect(view.state().conversation.title).toBe('How often?');
});

test('speaking keeps the calls that have not begun from running', async () => {
  const { ran, link, replies, start } = await startCall();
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
  const { ran, link, replies, start, reconnect } = await startCall();
  const { hold, release } = gate();
  link.toolsWaitFor = hold;
  replies.push({ calls: [counting('first')] });
  (await start()).hear('Count.');
  await expect.poll(() => ran).toEqual(['first']);
  const next = reconnect();
  release();
  await expect.poll(next.requests).toMatchObject([{ response: { tool_choice: 'none' } }]);
  expect(next.texts()).toEqual([expect.stringMatching(/Do not repeat it.*Counted/s)]);
  expect(next.refused).toEqual([]);
});

test('a model that goes in circles is made to speak, and is not asked again if it will not', async () => {
  const { view, ran, replies, start } = await startCall();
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
  const { view, replies, start } = await startCall();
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
  expect(await read()).toContain('No open tab is allowed');
  await view.goTo('https://a.example/other');
  expect(await read()).toContain('The tide turns');
  await view.request('permissions.revokeTab', { id: 1 });
  expect(await read()).toContain('No open tab is allowed');
});

test('a private call leaves nothing on disk', async () => {
  const { view, stored, start } = await startCall();
  await view.request('history.startNew', { private: true });
  (await start()).hear('A secret.');
  await expect.poll(view.texts).toContain('This is the peer.');
  await view.request('chat.stop');
  await view.idle();
  expect(await stored()).not.toMatch(/A secret|voice_/);
});

test('usage reaches the log with its counts, and malformed events are passed over', async () => {
  const { view, start } = await startCall();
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

test('a second call, and a message too long for one, are refused', async () => {
  const { view, start } = await startCall();
  await start();
  await expect(view.request('voice.start')).rejects.toMatchObject({ code: 'busy' });
  await expect(view.request('chat.send', { text: 'word '.repeat(100_000) })).rejects.toThrow(
    'too long for a call',
  );
});

test('forking ends the call and shows the fork', async () => {
  const { host, view, start } = await startCall();
  await view.ask('In writing.');
  (await start()).hear('Aloud.');
  await expect.poll(view.texts).toContain('This is the peer.');
  const { id, messages } = view.state().conversation;
  await view.request('chat.fork', { id: messages[1].id });
  await expect.poll(() => host.call).toBeUndefined();
  await view.idle();
  expect(view.state().conversation.id).not.toBe(id);
  expect(view.texts()).toEqual(['In writing.', expect.stringContaining('test model')]);
});
