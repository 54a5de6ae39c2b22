import { describe, expect, test } from 'vitest';
import { fails, mapOf, SHOP, siteOf, workflowAction } from '../../../../tests/support/site.ts';

async function run(steps, { output, primitives, input, others = [] } = {}) {
  const site = await siteOf(
    { [`${SHOP}/actions.json`]: mapOf([workflowAction('go', steps, output), ...others]) },
    primitives,
  );
  const result = await site.call('go', input);
  return { ...result, calls: site.calls, names: site.calls.map(([name]) => name) };
}

const find = {
  id: 'find',
  primitive: 'locator.element_info',
  args: { locator: { text: '{% input.label %}' } },
};
const click = {
  id: 'click',
  primitive: 'pointer.click',
  args: { x: '{% steps.find.output.clickable_center.x %}' },
};
const missing = { 'locator.element_info': () => fails('target_not_found') };

test("passes each step's value to the next and evaluates the output", async () => {
  const result = await run([find, click], {
    input: { label: 'Pay' },
    output: { at: '{% steps.find.output.clickable_center %}', outside: '{% [item, index] %}' },
    primitives: { 'locator.element_info': () => ({ clickable_center: { x: 5 } }) },
  });
  expect(result).toMatchObject({
    ok: true,
    primitive: 'actions.workflow',
    action: 'go',
    value: { at: { x: 5 }, outside: [null, null] },
  });
  expect(result.calls).toEqual([
    ['locator.element_info', { locator: { text: 'Pay' } }],
    ['pointer.click', { x: 5 }],
  ]);
});

test('when follows JavaScript, so an empty array is true', async () => {
  const { value } = await run([
    { ...find, when: '{% 0 %}' },
    { ...click, when: '{% [] %}' },
  ]);
  expect(value).toEqual({ steps: { find: { ok: true, skipped: true }, click: { ok: true, output: {} } } });
});

describe('a failed step', () => {
  test('stops the workflow and says what had been done', async () => {
    const { error, names } = await run([{ id: 'first', primitive: 'page.info' }, find, click], {
      primitives: missing,
    });
    expect(names).not.toContain('pointer.click');
    expect(error).toMatchObject({
      code: 'workflow_step_failed',
      step_id: 'find',
      cause: { code: 'target_not_found' },
      failure_class: 'target_not_found',
      completed_steps: ['first'],
      retryable: false,
    });
  });

  test('goes on under continue, with no success fields, also after a bad expression', async () => {
    const steps = [
      { ...find, on_error: 'continue' },
      { ...click, args: { x: '{% 1 + "a" %}' }, on_error: 'continue' },
    ];
    const output =
      '{% [$exists(steps.find.output.clickable_center), steps.find.ok, steps.find.output.error.code, steps.click.error.code] %}';
    expect((await run(steps, { primitives: missing, output })).value).toEqual([
      false,
      false,
      'target_not_found',
      'expression_evaluation_failed',
    ]);
  });

  test.each([
    ['continue', {}],
    ['a retry', { retry_until: '{% false %}', max_attempts: 5 }],
    ['a loop', { for_each: [1, 2], max_items: 2 }],
  ])('is final once the user has said no, even in %s', async (_name, control) => {
    const { error, calls } = await run([{ ...find, ...control, on_error: 'continue' }, click], {
      primitives: { 'locator.element_info': () => fails('denied') },
    });
    expect(calls).toHaveLength(1);
    expect(error).toMatchObject({ cause: { code: 'denied' }, recoverable: false });
  });
});

describe('for_each', () => {
  const each = {
    id: 'each',
    primitive: 'text.insert',
    for_each: '{% input.all %}',
    max_items: 2,
    args: { text: '{% index & item %}' },
  };

  test('runs up to max_items, and overrides retries and settling', async () => {
    const ignored = { retry_until: '{% false %}', max_attempts: 3, settle_after: { locator: { text: 'x' } } };
    const result = await run([{ ...each, ...ignored }], {
      input: { all: ['a', 'b', 'c'] },
      output: '{% $count(steps.each.items) %}',
    });
    expect(result.calls.map(([, args]) => args.text)).toEqual(['0a', '1b']);
    expect(result).toMatchObject({ value: 2, warnings: [expect.stringContaining('left out 1')] });
  });

  test('needs an array', async () => {
    expect((await run([each], { input: { all: 'a' } })).error.cause.code).toBe('workflow_loop_input_invalid');
  });

  test.each([
    ['stop', 1],
    ['continue', 2],
  ])('under %s a failed item is followed by %i calls in all', async (on_error, count) => {
    const primitives = { 'text.insert': ({ text }) => text === '0a' && fails('target_not_editable') };
    expect(
      (await run([{ ...each, on_error }], { input: { all: ['a', 'b'] }, primitives })).calls,
    ).toHaveLength(count);
  });
});

describe('retry_until', () => {
  const retry = {
    ...find,
    args: { attempt: '{% index %}' },
    retry_until: '{% $exists(steps.find.output.text) %}',
    max_attempts: 3,
    after_each: { primitive: 'viewport.scroll', args: { delta_y: 100 } },
  };

  test('takes a miss, of the step or of after_each, as one more attempt', async () => {
    const primitives = {
      'locator.element_info': ({ attempt }) => (attempt < 2 ? fails('target_not_found') : { text: 'here' }),
      'viewport.scroll': () => fails('target_not_scrollable'),
    };
    const result = await run([retry], {
      primitives,
      output: '{% [steps.find.output.text, $count(steps.find.attempts)] %}',
    });
    expect(result.value).toEqual(['here', 3]);
    expect(result.names.filter((name) => name === 'viewport.scroll')).toHaveLength(2);
  });

  test('running out is fatal even under continue', async () => {
    const { error, names } = await run([{ ...retry, on_error: 'continue' }, click], { primitives: missing });
    expect(error).toMatchObject({ code: 'workflow_retry_exhausted', cause: { code: 'target_not_found' } });
    expect(names.at(-1)).toBe('locator.element_info');
  });

  test('can wait for something to go, which a primitive that is unavailable does not show', async () => {
    const gone = { ...retry, retry_until: '{% $not($exists(steps.find.output.text)) %}' };
    expect((await run([gone], { primitives: missing })).ok).toBe(true);
    const unavailable = { 'locator.element_info': () => fails('capability_unavailable') };
    expect((await run([gone], { primitives: unavailable })).error.cause.code).toBe('capability_unavailable');
  });
});

describe('settle_after', () => {
  const settle_after = { locator: { text: '{% input.label %}' } };
  const options = { input: { label: 'Saved' }, primitives: { 'locator.wait_for': () => fails('timeout') } };

  test('fills its slots, and a timeout fails a plain step', async () => {
    const { error, calls } = await run([{ ...click, settle_after }], options);
    expect(calls[1]).toEqual([
      'locator.wait_for',
      { locator: { text: 'Saved' }, state: 'visible', timeout_ms: 8000 },
    ]);
    expect(error).toMatchObject({ cause: { code: 'workflow_settle_timeout' }, retryable: false });
  });

  test('a timeout does not fail a retry step', async () => {
    const result = await run([{ ...click, settle_after, retry_until: true, max_attempts: 1 }], options);
    expect(result).toMatchObject({ ok: true, warnings: [expect.stringContaining('was not visible')] });
  });
});

describe('nested actions', () => {
  const nested = (action) => ({ id: 'inner', primitive: 'actions.site', args: { mode: 'call', action } });

  test("give their value as the step's output", async () => {
    const others = [workflowAction('other', [], { answer: 42 })];
    expect((await run([nested('other')], { others, output: '{% steps.inner.output.answer %}' })).value).toBe(
      42,
    );
  });

  test('cannot call themselves for ever, or multiply without end', async () => {
    expect(JSON.stringify((await run([{ ...nested('go'), on_error: 'continue' }])).error)).toContain(
      'workflow_limit_exceeded',
    );
    const fifty = { for_each: '{% [1..50] %}', max_items: 50, on_error: 'continue' };
    const others = [workflowAction('other', [{ id: 'a', primitive: 'page.info', ...fifty }], 'done')];
    const { error, calls } = await run([{ ...nested('other'), ...fifty }], { others });
    expect(error.recoverable).toBe(false);
    expect(calls.length).toBeLessThan(2000);
  });
});

test.each([
  [{ ...click, surprise: 1 }, /steps\[1\]: Unknown surprise/],
  [{ ...click, primitive: 'runtime.agent.user_message' }, /not a primitive/],
  [{ ...click, id: 'find' }, /Another step has the id/],
  [{ ...click, for_each: [] }, /needs max_items/],
  [{ ...click, retry_until: true, max_attempts: 51 }, /limit of 50/],
  [{ ...click, after_each: { primitive: 'pointer.click' } }, /after_each\.primitive/],
  [{ ...click, settle_after: {} }, /either delay_ms or locator/],
])('refuses %j before anything runs', async (step, message) => {
  const { error, calls } = await run([find, step]);
  expect(error).toMatchObject({ code: 'invalid_workflow', message: expect.stringMatching(message) });
  expect(calls).toEqual([]);
});

test("a step's result may be large, but not the output", async () => {
  const primitives = { 'page.fetch': () => ({ body: 'x'.repeat(500_000) }) };
  const steps = [{ id: 'get', primitive: 'page.fetch' }];
  expect((await run(steps, { primitives, output: '{% $length(steps.get.output.body) %}' })).value).toBe(
    500_000,
  );
  expect((await run(steps, { primitives })).error.code).toBe('workflow_output_too_large');
});

test('Stop ends a wait at once, whatever on_error says', async () => {
  const steps = [{ ...click, settle_after: { delay_ms: 60_000 }, on_error: 'continue' }, find];
  const site = await siteOf(
    { [`${SHOP}/actions.json`]: mapOf([workflowAction('go', steps)]) },
    { 'pointer.click': () => void setTimeout(() => site.stop.abort(new Error('Stopped.'))) },
  );
  expect((await site.call('go')).error).toMatchObject({ message: 'Stopped.' });
  expect(site.calls).toHaveLength(1);
});
