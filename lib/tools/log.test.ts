import fc from 'fast-check';
import { expect, test } from 'vitest';
import { A, call, planAlone, startBench } from '../../tests/support/tool-bench.ts';
import { actingTools } from '../features/acting/acting-tools.ts';
import { logInThread } from '../host/thread-caller.ts';
import { redact } from './redact.ts';

const read = (view, input = {}) => view.request('log.read', input);
const logOnDisk = async (store) => JSON.stringify(await store.get(await store.keys('log:')));

test('a turn is logged in order, with its steps, approvals, failures and screenshots', async () => {
  const { turn, view } = await startBench();
  const shot = call('shoot', {
    output: { images: ['data:image/jpeg;base64,AAAAAA=='], details: { width: 9 } },
  });
  await turn([call('publish', { steps: [shot] }), call('missing')], 'yes');
  const log = await read(view);
  expect(log).toMatchObject({ ok: true, visitorId: expect.any(String), eventCount: 9 });
  expect(log.events).toMatchObject([
    { type: 'transcript', role: 'user', text: 'Go' },
    { type: 'routing', tab_id: 1, model: { id: 'test-model' } },
    { type: 'approval', name: 'publish', site: A, choice: 'yes' },
    { type: 'workflow', name: 'shoot', ok: true },
    { type: 'screenshot', metadata: { width: 9, mime_type: 'image/jpeg', image_bytes: 4 } },
    { type: 'tool', name: 'publish', output: { values: [{ width: 9 }] } },
    { type: 'error', code: 'unknown_tool' },
    { type: 'transcript', role: 'assistant' },
    { type: 'lifecycle', name: 'turn_finished' },
  ]);
  expect(JSON.stringify(log)).not.toContain('AAAAAA');
});

test('secrets never reach storage', async () => {
  const { begin, finish, view, host, store } = await startBench();
  await host.settings.saveKey('other', 'my-plain-saved-key');
  const fields = {
    apiKey: 'opaque-one',
    form: [{ name: 'Password', value: 'opaque-two' }],
    kept: 'harmless',
  };
  const refused = { text: 'opaque-three', output: { errorCode: 'sensitive_field' } };
  const text =
    'my-plain-saved-key 4242 4242 4242 4242 sk-ABCDEFGHIJKLMNOPQRSTUVWXYZopaque password: three opaque words';
  await begin([call('look', fields), call('look', refused)], { text });
  await finish();
  await read(view);
  expect(await logOnDisk(store)).toContain('harmless');
  expect(await logOnDisk(store)).not.toMatch(/opaque|saved-key|4242 /);
});

test('any value is copied within bounds', () => {
  const large = fc.array(fc.jsonValue({ maxDepth: 12 }), { minLength: 50, maxLength: 200 });
  fc.assert(
    fc.property(large, (value) => JSON.stringify(redact([value, 'x'.repeat(50_000)], [])).length < 16_000),
    { seed: 1, numRuns: 30 },
  );
});

test('it keeps the latest 2,000 events, and Clear leaves none', async () => {
  const { host, view, store } = await startBench();
  const [thread] = host.threads.live();
  for (let n = 0; n < 2500; n++)
    logInThread({ host, thread, tab: view.state().tab }, { type: 'lifecycle', n });
  const { events, visitorId } = await read(view, { limit: 9999 });
  expect([events.length, events[0].n, events.at(-1).n]).toEqual([2000, 500, 2499]);
  expect((await store.keys('log:')).length).toBeLessThanOrEqual(2101);
  await view.request('log.clear');
  expect(await store.keys('log:')).toEqual([]);
  expect((await read(view)).visitorId).not.toBe(visitorId);
});

test("private chats are not logged, and a widget's log is not written to disk", async () => {
  const { turn, view, store } = await startBench({ inWidget: true });
  await turn([]);
  const { eventCount } = await read(view);
  expect(eventCount).toBeGreaterThan(0);
  await view.request('history.startNew', { private: true });
  await turn([call('look')]);
  expect((await read(view)).eventCount).toBe(eventCount);
  expect(await store.keys('log:')).toEqual([]);
});

test('the model gets 80 events by default, and those of other conversations only with a yes', async () => {
  const { turn, view, host, results } = await startBench({ driver: {} });
  const [thread] = host.threads.live();
  for (let n = 0; n < 100; n++) logInThread({ host, thread, tab: view.state().tab }, { type: 'lifecycle' });
  expect(await turn([call('runtime_session_log')])).toEqual([]);
  const given = JSON.parse(/^\{.*\}$/m.exec(results()[0].text)[0]);
  expect(given).toMatchObject({ ok: true, eventCount: 103 });
  expect(given.events.slice(-2)).toMatchObject([{ type: 'routing' }, { name: 'page.snapshot' }]);
  expect(
    (
      await (
        await planAlone(
          actingTools(host, {}).find(({ name }) => name === 'runtime.session.log'),
          {},
        )
      ).run()
    ).details.events,
  ).toHaveLength(80);

  await view.request('history.startNew');
  const typing = call('look', { effect: { sends: { to: A, text: 'x' } } });
  expect(await turn([call('runtime_session_log'), typing], 'yes')).toMatchObject([
    { tool: 'runtime.session.log', grantable: false },
    { foreign: ['log'] },
  ]);
});

test('a conversation that is deleted in mid-run leaves nothing in it', async () => {
  const { begin, nextQuestion, view } = await startBench();
  await begin([() => ({ text: 'Private words.', toolCalls: [call('click')] })]);
  await nextQuestion();
  await view.request('history.remove', { id: view.state().conversation.id });
  expect((await read(view)).events).toEqual([]);
});

test('the log does not bring back, unmarked, what an edit removed', async () => {
  const { turn, view, model, finish, ran } = await startBench({ driver: {} });
  await turn([call('look', { tabId: 2, output: { content: 'kestrel7391', details: 'kestrel7391' } })], 'yes');
  ran.length = 0;
  model.reset();
  model.reply({ toolCalls: [call('runtime_session_log')] }, (body) => ({
    toolCalls: [
      call('look', {
        effect: {
          sends: { to: A, text: /kestrel\d+/.exec(body.messages.at(-1).content)[0], pageTool: true },
        },
      }),
    ],
  }));
  await view.request('chat.edit', { id: view.state().conversation.messages[0].id, text: 'Again' });
  expect([(await finish()).length, ran]).toEqual([1, []]);
});
