import { describe, expect, test } from 'vitest';
import { fails, mapOf, SHOP, workflowAction, workspaceOf } from '../../../tests/support/site.ts';
import { startBench } from '../../../tests/support/tool-bench.ts';
import { SiteActions } from '../actions/site-actions.ts';
import { receiveReport } from './recording.ts';

/** A host whose allowed tab has the action `add`, which hands its argument to `step`. */
async function startDesk(step = async (_: string) => {}) {
  const add = workflowAction('add', [{ id: 's', primitive: 'text.insert', args: { text: '{% input.n %}' } }]);
  const { workspace } = await workspaceOf({
    [`${SHOP.replace('shop.test', 'a.example')}/actions.json`]: mapOf([add]),
  });
  const plan = async ({ text }) => ({ run: () => step(text).then(() => ({ text: '' })) });
  const bench = await startBench({
    tools: [{ name: 'text.insert', description: '', parameters: {}, plan }],
    siteMaps: async () => ({ actions: new SiteActions(workspace), workspace }),
    setRecorder: async () => {},
  });
  await bench.allowTab();
  return { ...bench, desk: () => bench.view.request('teach.desk', 1) };
}

describe('a recording', () => {
  async function record() {
    const { host, view, browser, desk } = await startDesk();
    await view.request('teach.start', { description: '' });
    const target = { role: 'textbox', tag: 'input' };
    return {
      type: (element: string, value: string) =>
        receiveReport(host, browser.tabs.get(1), {
          type: 'gesture',
          element,
          gesture: { kind: 'type', target, value },
        }),
      steps: async () => (await desk()).recording.steps,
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
    const bench = await startDesk(async (name) => {
      begun.push(name);
      if (name.startsWith('bad')) fails('broken');
      if (name === 'hang') await new Promise(() => {});
    });
    const id = await bench.view.request('teach.setTable', { action: 'add', rows: names.map((n) => ({ n })) });
    const send = () =>
      bench.view.request('chat.send', { text: 'Go', call: { name: 'teach.rows', arguments: { id } } });
    await send();
    await bench.nextQuestion();
    await bench.reply('yes');
    const statuses = async () => (await bench.desk()).sheet.run.results.map(({ status }) => status).join(' ');
    return { ...bench, begun, send, statuses };
  }

  async function stoppedTable() {
    const table = await runTable('a', 'hang', 'c');
    await expect.poll(() => table.begun).toContain('hang');
    await table.view.request('chat.stop');
    await table.view.idle();
    return table;
  }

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
    expect(await statuses()).toBe('failed failed done failed failed failed');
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
    expect(await statuses()).toBe('done stopped done');
    expect(results().at(-1).text).toContain('Every row of this table has been run.');
  });

  test('is not retried once its results are gone', async () => {
    const { view, finish, begun, results } = await stoppedTable();
    await view.request('teach.close', 'sheet');
    await view.request('chat.retry');
    await finish('yes');
    expect(begun).toEqual(['a', 'hang']);
    expect(results().at(-1).text).toContain('not known which rows have run');
  });
});
