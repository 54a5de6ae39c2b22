import { setImmediate as settle } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { fakeClock } from '../../../../tests/support/clock.ts';
import { fails, mapOf, SHOP, workflowAction, workspaceOf } from '../../../../tests/support/site.ts';
import { A, call, startBench } from '../../../../tests/support/tool-bench.ts';
import { sleep } from '../../../base/async.ts';
import { logInThread } from '../../../host/thread-caller.ts';
import { forgetTab } from '../../../tools/allowed-tabs.ts';
import { anyObject } from '../../../tools/arguments.ts';
import { findTargetTool } from '../find-target-tool.ts';
import { receiveEvent } from '../recording.ts';
import { changeCards } from './cards.ts';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** A host whose allowed tab has the action `add`, which hands its argument to `step`. `enter` pauses first. */
async function startCards(step = async (_: string) => {}) {
  const insert = { id: 's', primitive: 'text.insert', args: { text: '{% input.n %}' } };
  const add = workflowAction('add', [insert]);
  const enter = workflowAction('enter', [{ id: 'p', primitive: 'locator.wait_for' }, insert], undefined, {
    x_actions: { taught: true, pauses: { p: 'Password' } },
  });
  const bound = { name: 'bound', x_actions: { handler: 'text.insert', binding: { arguments: {} } } };
  const { workspace } = await workspaceOf({
    [`${SHOP.replace('shop.test', 'a.example')}/actions.json`]: mapOf([add, enter, bound]),
  });
  const plan = async ({ text }) => ({ run: () => step(text).then(() => ({})) });

  const bench = await startBench({
    tools: [{ name: 'text.insert', description: '', args: anyObject, timeoutMs: DAY, plan }],
    workspace,
  });
  await bench.allowTab();
  return { ...bench, cards: () => bench.view.request('replay.cards', 1) };
}

describe('a recording', () => {
  async function record() {
    const { host, view, browser, cards } = await startCards();
    await view.request('teach.start', { description: '' });
    const target = { role: 'textbox', tag: 'input' };
    return {
      type: (element: string, value: string) =>
        receiveEvent(host, browser.tabs.get(1), {
          type: 'gesture',
          element,
          gesture: { kind: 'type', target, value },
        }),
      steps: async () => (await cards()).recording.steps,
    };
  }

  test('takes 100 steps, and keeps them when it refuses the next', async () => {
    const { type, steps } = await record();
    for (let at = 0; at < 100; at++) await type(`field ${at}`, 'x');
    await expect(type('another', 'x')).rejects.toThrow('An action may have 100 steps.');
    expect(await steps()).toHaveLength(100);
  });

  test('takes 100,000 characters in a field', async () => {
    const { type, steps } = await record();
    await type('field', 'x'.repeat(100_000));
    await expect(type('field', 'x'.repeat(100_001))).rejects.toThrow('A step may type 100000 characters.');
    expect((await steps())[0].gesture.value).toHaveLength(100_000);
  });
});

describe('a run over a table', () => {
  /** A row named `bad…` fails, and one named `hang` never ends. */
  async function runTable(...names: string[]) {
    const begun: string[] = [];
    const bench = await startCards(async (name) => {
      begun.push(name);
      if (name.startsWith('bad')) fails('broken');
      if (name === 'hang') await new Promise(() => {});
    });
    const id = await bench.view.request('replay.setTable', {
      action: 'add',
      rows: names.map((n) => ({ n })),
    });
    const send = (more = {}) =>
      bench.view.request('chat.send', {
        text: 'Go',
        call: { name: 'teach.rows', arguments: { id, ...more } },
      });
    await send();
    await bench.nextQuestion();
    await bench.reply('yes');
    const statuses = async () =>
      (await bench.view.request('replay.sheet', id)).run.results.map((row) => row?.status ?? '-').join(' ');
    return { ...bench, id, begun, send, statuses };
  }

  async function stoppedTable() {
    const table = await runTable('a', 'hang', 'c');
    await expect.poll(() => table.begun).toContain('hang');
    await table.view.request('chat.stop');
    await table.view.idle();
    return table;
  }

  test('runs each row of a binding, though each has a version of its own', async () => {
    const begun = [];
    const { view, finish } = await startCards(async (text) => void begun.push(text));
    const id = await view.request('replay.setTable', {
      action: 'bound',
      rows: [{ text: 'a' }, { text: 'b' }],
    });
    await view.request('chat.send', { text: 'Go', call: { name: 'teach.rows', arguments: { id } } });
    expect(await finish('yes')).toHaveLength(1);
    expect(begun).toEqual(['a', 'b']);
  });

  test('goes on after two failures in succession, ends at three, and can run the rest', async () => {
    const { finish, send, statuses, begun } = await runTable(
      'bad1',
      'bad2',
      'a',
      'bad3',
      'bad4',
      'bad5',
      'b',
    );
    await finish();
    expect(await statuses()).toBe('failed failed ran failed failed failed -');
    await send();
    await finish('yes');
    expect(begun).toEqual(['bad1', 'bad2', 'a', 'bad3', 'bad4', 'bad5', 'b']);
  });

  test('runs no row twice, however often it is retried', async () => {
    const { view, finish, statuses, begun, results } = await stoppedTable();
    for (const _ of [1, 2]) {
      await view.request('chat.retry');
      await finish('yes');
    }
    expect(begun).toEqual(['a', 'hang', 'c']);
    expect(await statuses()).toBe('ran running ran');
    expect(results().at(-1).text).toContain('Every row of this table has been run.');
  });

  test('runs a failed row again when asked, with its new value', async () => {
    const { view, id, finish, send, statuses, begun } = await runTable('a', 'bad');
    await finish();
    await view.request('replay.retryRows', { id, rows: [1], input: { n: 'b' } });
    await send();
    await finish('yes');
    expect([begun, await statuses()]).toEqual([['a', 'bad', 'b'], 'ran ran']);
  });

  test('leaves the rest alone when one row is retried', async () => {
    const { view, id, finish, send, statuses } = await runTable('bad1', 'bad2', 'bad3', 'a');
    await finish();
    await view.request('replay.retryRows', { id, rows: [1], input: { n: 'b' } });
    await send({ only: [1] });
    await finish('yes');
    expect(await statuses()).toBe('failed ran failed -');
  });

  test('is not retried once its results are deleted', async () => {
    const { view, id, finish, begun, results } = await stoppedTable();
    await view.request('replay.removeSheet', id);
    await view.request('chat.retry');
    await finish('yes');
    expect(begun).toEqual(['a', 'hang']);
    expect(results().at(-1).text).toContain('not known which rows have run');
  });
});

describe('time', () => {
  /** Starts a call on a fake clock, and allows it. The step of its action never ends. */
  async function startCall(callOn) {
    let begun = false;
    const bench = await startCards(() => {
      begun = true;
      return sleep(DAY);
    });
    const call = await callOn(bench);
    const pass = fakeClock();
    const question = () => bench.view.state().run?.question;
    // Polling with `expect` would move the clock.
    async function until(holds: () => unknown) {
      while (!holds() && bench.view.state().run) await settle();
    }
    await bench.view.request('chat.send', { text: 'Go', call });
    await until(question);
    await bench.reply('yes');
    await until(() => begun || question());

    async function endsAfter(ms: number) {
      await until(() => begun);
      await pass(ms - 1);
      expect(bench.results()).toEqual([]);
      await pass(1);
      expect(bench.results()).toMatchObject([{ errorCode: 'timeout' }]);
    }
    return { ...bench, pass, question, endsAfter, hasBegun: () => begun };
  }

  const running = (action: string) => async () => ({
    name: 'actions.site',
    arguments: { mode: 'call', action, arguments: { n: 'a' } },
  });

  async function trying({ host, browser }) {
    const gesture = { kind: 'type', target: { role: 'textbox', tag: 'input' }, value: 'a' };
    const check = { kind: 'address', text: '/' };
    const lesson = { name: 'act', description: '', steps: [{ id: 's', gesture }], check };
    await changeCards(host, browser.tabs.get(1), () => ({ review: { id: 'r', origin: A, lesson } }));
    return { name: 'teach.try', arguments: { arguments: {} } };
  }

  async function overTable({ view }) {
    const id = await view.request('replay.setTable', { action: 'add', rows: [{ n: 'a' }] });
    return { name: 'teach.rows', arguments: { id } };
  }

  test.each([
    ['a run', 10, running('add')],
    ['Try it', 10, trying],
    ['a run over a table', 240, overTable],
  ])('%s has %i minutes', async (_, minutes, callOn) => {
    await (await startCall(callOn)).endsAfter(minutes * MINUTE);
  });

  test('a pause waits for as long as the user takes, and none of that is the action’s time', async () => {
    const { pass, question, reply, results, endsAfter } = await startCall(running('enter'));
    await pass(DAY);
    expect([question()?.kind, results()]).toEqual(['pause', []]);
    await reply('yes');
    await endsAfter(10 * MINUTE);
  });

  test.each([
    ['Stop', ({ view }) => view.request('chat.stop'), 'stopped'],
    ['a no', ({ reply }) => reply('no'), 'ended the action at its pause'],
    ['closing its tab', ({ host }) => forgetTab(host, 1), 'tab was closed'],
  ])('%s ends a pause, and its action', async (_, end, words) => {
    const call = await startCall(running('enter'));
    expect(call.question().kind).toBe('pause');
    await end(call);
    await call.view.idle();
    expect([JSON.stringify(call.answer()), call.hasBegun()]).toEqual([expect.stringContaining(words), false]);
  });

  test('a repair by the model asks the executor for 3 minutes', () => {
    expect(findTargetTool.timeoutMs).toBe(3 * MINUTE);
  });
});

test.each([
  [200, [{ reason: 'Archive the card', turns: 3 }]],
  [201, []],
])('of %i policy exception reports, the latest 200 say what is worth teaching', async (count, offers) => {
  const { host, view, browser } = await startCards();
  const context = { host, thread: host.threads.live()[0], tab: browser.tabs.get(1) };
  for (let at = 0; at < count; at++) {
    const report = at < 3 ? { turn: `t${at}`, reason: 'Archive the card' } : { turn: 't', reason: 'Other' };
    logInThread(context, { type: 'policy_exception', ...report });
    logInThread(context, { type: 'lifecycle' });
  }
  expect(await view.request('teach.worthTeaching', A)).toEqual(offers);
});

test('a call’s stored result names the table that one of its steps kept', async () => {
  const { turn, results, cards } = await startCards();
  const keep = call('teach.keep', { action: 'list', items: [{ title: 'Owls' }] });
  await turn([call('look', { steps: [keep] }), call('look')]);
  expect(results().map(({ sheet }) => sheet)).toEqual([expect.any(String), undefined]);
  expect(results()[0].sheet).toBe((await cards()).sheet);
});
