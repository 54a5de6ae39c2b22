import { expect, test } from 'vitest';
import { planAlone } from '../../../../tests/support/tool-bench.ts';
import { createMemoryStore } from '../../../store/memory-store.ts';
import { TurnRecord } from '../../../tools/turn-record.ts';
import { actingTools } from '../acting-tools.ts';

function start() {
  const tab = { id: 1, url: 'https://a.example/' };
  const page = { inspect: async ({ args }) => ({ done: { origin: 'https://b.example', text: args.text } }) };
  const tools = actingTools({}, { primitives: async () => page });
  const front = async () => ({ ...tab, url: 'https://b.example/' });
  const record = Object.assign(new TurnRecord(), { workTabId: tab.id });
  const caller = { tab, record, host: { sessionStore: createMemoryStore(), tabs: { front, get: front } } };
  const plan = (verb, args) =>
    planAlone(
      tools.find(({ name }) => name === `transfer.${verb}`),
      args,
      caller,
    );
  return { plan, call: async (verb, args) => (await (await plan(verb, args)).run()).details };
}

const rows = { label: 'rows', format: 'application/json' };

test('records are appended, rendered, and remember where they came from', async () => {
  const { plan, call } = start();
  await call('write', { ...rows, value: [{ who: { name: 'Ada' } }] });
  expect(await call('write', { ...rows, value: { who: { name: 'Bo' } }, mode: 'append' })).toMatchObject({
    record_count: 2,
  });
  const render = { template: 'Hi {{ who.name }}{{constructor.name}}' };
  const { effect } = await plan('insert', { label: 'rows', item_selector: { index: 1 }, render });
  expect(effect.sends).toEqual({ to: 'https://b.example', text: 'Hi Bo', from: ['https://a.example'] });
  expect(await call('clear', { scope: 'session' })).toEqual({ cleared_count: 1 });
  await expect(call('read', { label: 'rows' })).rejects.toMatchObject({ code: 'transfer_label_not_found' });
});

test('a buffer keeps its nulls, and has a size and a lifetime', async () => {
  const { call } = start();
  await call('write', { ...rows, value: { a: null } });
  expect((await call('read', { label: 'rows', include_value: true })).value).toEqual({ a: null });
  await expect(call('write', { ...rows, value: 'é'.repeat(140_000) })).rejects.toMatchObject({
    code: 'payload_too_large',
  });
  await call('write', { ...rows, value: 1, ttl_seconds: 0 });
  await expect.poll(() => call('read', { label: 'rows' }).catch(({ code }) => code)).toBe('transfer_expired');
});
