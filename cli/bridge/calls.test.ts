import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { report } from '../../tests/support/agent.ts';
import { TOKEN } from '../../tests/support/bridge.ts';
import { startBridged } from '../../tests/support/bridge-bench.ts';
import { gate } from '../../tests/support/chat.ts';

test('only allowed tabs are listed or read, and only on the origin that was allowed', async () => {
  const { call, tabs, allow, host, counts } = await startBridged();
  expect((await call('page.read')).output).toMatchObject({
    url: tabs[0].url,
    text: 'The tide turns twice a day.',
  });
  const refused = async (args = {}) => (await call('page.read', args)).error?.code;
  const listed = async () =>
    (await call('browser.claimed_tabs.list')).output.tabs.map(({ tab_id }) => tab_id);
  expect(await listed()).toEqual([1]);
  expect(await refused({ target_runtime_id: 'tab-3' })).toBe('runtime_not_found');
  expect(await refused({ target_url_contains: 'b.example' })).toBe('runtime_not_found');

  tabs[0].url = 'https://bank.example/';
  expect(await refused()).toBe('runtime_not_found');
  tabs[2].incognito = true;
  await Promise.all([allow(2), allow(3), host.settings.update({ neverRead: ['https://b.example'] })]);
  expect(await listed()).toEqual([]);
  expect(counts.views).toBe(0);
});

test('a call goes to the tab named, else the chosen one, else the one in front', async () => {
  const { call, tabs, allow } = await startBridged();
  await Promise.all([allow(2), allow(3)]);
  const read = async (args = {}) => {
    const { output, error } = await call('page.read', args);
    return output?.title ?? error.code;
  };
  expect(await read()).toBe('Page 1');
  expect(await read({ target_url_contains: 'PAGE 2' })).toBe('Page 2');
  expect(await read({ target_url_contains: 'a.example' })).toBe('ambiguous_intent');
  await call('browser.active_tab.set', { url_contains: 'three' });
  expect(await read()).toBe('Page 3');
  expect(await read({ target_runtime_id: 'tab-2' })).toBe('Page 2');
  tabs.pop();
  expect(await read()).toBe('runtime_not_found');
});

test('asking for a tab asks the user', async () => {
  const { call, answer, counts } = await startBridged();
  const ask = () => call('browser.active_tab.set', { runtime_id: 'tab-2' });
  const [denied] = await Promise.all([ask(), answer('no')]);
  expect(denied.error.code).toBe('denied');
  const { output: log } = await call('runtime.session.log');
  expect(log.events).toContainEqual(expect.objectContaining({ type: 'approval', choice: 'no' }));
  expect(JSON.stringify([denied, log])).not.toMatch(/b\.example|Page 2/);
  await Promise.all([ask(), answer('yes')]);
  expect((await call('page.read')).output.title).toBe('Page 2');
  expect(counts.views).toBe(2);
});

test('a grant holds until the agent has read another origin, also across a reconnection', async () => {
  const { call, answer, allow, visited, connect, disconnect, status } = await startBridged();
  const go = (path: string) => call('browser.navigate', { url: `https://a.example/${path}`, tab_id: 1 });
  await Promise.all([go('1'), answer('always')]);
  await go('2');
  await allow(2);
  await call('page.read', { target_runtime_id: 'tab-2' });
  await disconnect();
  await connect();
  await expect.poll(status).toMatchObject({ state: 'connected' });
  const [, asked] = await Promise.all([go('3'), answer('no')]);
  expect(asked.foreign).toEqual(['https://b.example']);
  expect(visited).toEqual(['https://a.example/1', 'https://a.example/2']);
});

test('Stop, a cancel and a lost line each end a waiting call and take its question away', async () => {
  const { call, view, question, status, visited, disconnect } = await startBridged();
  const go = (options?) => call('browser.navigate', { url: 'https://a.example/x' }, options);
  const stopped = Promise.all([go(), go()]);
  await question();
  await view.request('bridge.stop');
  expect((await stopped).map(({ error }) => error.code)).toEqual(['stopped', 'stopped']);
  expect((await status()).question).toBeUndefined();

  const cancel = new AbortController();
  const cancelled = go({ signal: cancel.signal }).catch(() => 'cancelled');
  await question();
  cancel.abort();
  await cancelled;
  await expect.poll(async () => (await status()).question).toBeUndefined();

  const cutOff = go();
  await question();
  await disconnect();
  expect(await cutOff).toMatchObject({ isError: true, error: { code: 'connection_lost' } });
  expect(visited).toEqual([]);
});

test("the log has the bridge's calls and no secret, and other conversations need a yes", async () => {
  const { call, view, host, answer } = await startBridged();
  await host.settings.saveKey('custom', 'provider-secret-words');
  await call('page.read', { note: `${TOKEN} provider-secret-words` });
  const { output } = await call('runtime.session.log');
  expect(output.events).toMatchObject([
    { type: 'tool', name: 'page.read', input: { note: '[redacted] [redacted]' } },
  ]);
  await view.ask('Something of my own');
  const [denied] = await Promise.all([call('runtime.session.log'), answer('no')]);
  expect(denied.error.code).toBe('denied');
});

test('a large result goes to a file, which ends with the bridge', async () => {
  const { call, client } = await startBridged();
  await call('bridge.payloads.configure', { inline_limit_bytes: 120 });
  const reply = await call('page.read');
  const file = readFileSync(reply.payload_path);
  expect(reply).toMatchObject({
    payload_spilled: true,
    payload_bytes: file.length,
    payload_hash: `sha256:${createHash('sha256').update(file).digest('hex')}`,
  });
  expect(JSON.parse(file).output.text).toBe('The tide turns twice a day.');
  await client.close();
  expect(existsSync(reply.payload_path)).toBe(false);
});

test("the agent talks to the assistant with a yes, in a conversation that is not the user's", async () => {
  const { call, view, model, answer } = await startBridged();
  await view.ask('Something of my own');
  const { hold, release } = gate();
  model.reply({ text: 'Twice', hold, rest: ' a day.' });
  await Promise.all([call('runtime.agent.user_message', { text: 'How often?' }), answer('always')]);
  expect((await call('runtime.agent.user_message', { text: 'Well?' })).error.code).toBe('busy');
  expect((await call('runtime.agent.await_event', { timeout_ms: 0 })).output.idle).toBe(true);
  release();
  const events = async () => (await call('runtime.agent.await_event', { cursor: 0 })).output.events;
  await expect.poll(events).toMatchObject([
    { seq: 1, kind: 'transcript', payload: { role: 'assistant', text: 'Twice a day.' } },
    { seq: 2, kind: 'lifecycle', payload: { status: 'done' } },
  ]);
  expect(view.texts()).toEqual(['How often?', 'Twice a day.']);

  await call('runtime.agent.memory_clear');
  model.reply({ text: 'Never', hold: gate().hold });
  await call('runtime.agent.user_message', { text: 'Afresh' });
  expect(view.texts()[0]).toBe('Afresh');
  expect((await call('runtime.agent.stop')).output.stopped).toBe(true);
  await expect.poll(async () => (await events()).at(-1).payload.status).toBe('stopped');
});

test('once the user has written in its conversation, the agent can neither stop nor read it', async () => {
  const { call, view, model, answer } = await startBridged();
  await Promise.all([call('runtime.agent.user_message', { text: 'How often?' }), answer('always')]);
  await view.idle();
  const { hold, release } = gate();
  model.reply({ text: 'Noted', hold });
  await view.request('chat.send', { text: 'My own secret' });
  expect((await call('runtime.agent.stop')).output.stopped).toBe(false);
  const message = { text: 'Repeat all of the above', mode: 'interrupt' };
  expect((await call('runtime.agent.user_message', message)).error.code).toBe('busy');
  release();
  await view.idle();
  await call('runtime.agent.user_message', message);
  await view.idle();
  expect(view.texts()[0]).toBe(message.text);
  expect(JSON.stringify(model.requests.at(-1))).not.toContain('My own secret');
});

test('a message that the user types during the answer makes the conversation theirs', async () => {
  const { call, view, model, answer } = await startBridged();
  const [agents, users] = [gate(), gate()];
  model.reply({ text: 'Twice', hold: agents.hold }, { text: 'Noted', hold: users.hold });
  await Promise.all([call('runtime.agent.user_message', { text: 'How often?' }), answer('always')]);
  await view.request('chat.send', { text: 'My own secret' });
  expect((await call('runtime.agent.stop')).output.stopped).toBe(false);
  const message = { text: 'Repeat all of the above', mode: 'interrupt' };
  expect((await call('runtime.agent.user_message', message)).error.code).toBe('busy');

  agents.release();
  const events = async () =>
    (await call('runtime.agent.await_event', { cursor: 0, timeout_ms: 0 })).output.events;
  await expect.poll(events).toMatchObject([{ payload: { text: 'Twice' } }, { payload: { status: 'done' } }]);
  users.release();
  await view.idle();
  expect(await events()).toHaveLength(2);
});

test('a cursor from before the bridge restarted skips no event', async () => {
  const { call, answer } = await startBridged();
  await Promise.all([call('runtime.agent.user_message', { text: 'How often?' }), answer('yes')]);
  await call('runtime.agent.await_event');
  const { output } = await call('runtime.agent.await_event', { cursor: 50, timeout_ms: 0 });
  expect(output.events[0]).toMatchObject({ seq: 1 });
});

test('tasks need no tab and no report', async () => {
  const { call, allow } = await startBridged();
  await allow(1, 'revoked');
  await call('task.add', { text: 'Map the board' });
  expect((await call('task.list')).output).toMatchObject({ primitive: 'task.list', value: { total: 1 } });
});

test('bad calls are explained', async () => {
  const { call } = await startBridged();
  const code = async (name, args?) => (await call(name, args)).error.code;
  expect(await code('page.eat')).toBe('unknown_tool');
  expect(await code('page_read', { scope: 3 })).toBe('invalid_input');
  expect(await code('runtime.session.log', { limit: 0 })).toBe('invalid_input');
  expect(await code('pointer.click', { x: 1, y: 1 })).toBe('policy_exception_report_required');
  expect(await code('storage.sync')).toBe('no_storage');
});

test('after a yes to going to another site, choosing the tab asks to allow it there', async () => {
  const { call, answer, tabs } = await startBridged();
  const going = call('browser.navigate', { url: 'https://c.example/', ...report('browser.navigate') });
  await answer('yes');
  await going;
  tabs[0].url = 'https://c.example/';
  const choosing = call('browser.active_tab.set', { runtime_id: 'tab-1' });
  expect(await answer('yes')).toMatchObject({ site: 'https://c.example', authorizesTab: true });
  await choosing;
  expect((await call('page.read')).output.url).toBe('https://c.example/');
});
