import fc from 'fast-check';
import { expect, test } from 'vitest';
import { report } from '../../tests/support/agent.ts';
import { startBridged } from '../../tests/support/bridge-bench.ts';

test('whatever a paired agent sends gets an answer, and nothing is done without a yes', async () => {
  const { client, call, view, status, visited } = await startBridged();
  // Those left out wait for what never comes here, or would move the later answers into files.
  const tools = (await client.listTools()).tools.filter(({ name }) => !/await|wait_for|payloads/.test(name));
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('https://b.example/', 'tab-1', 1));
  const anyCall = fc.constantFrom(...tools).chain(({ name, inputSchema }) => {
    const field = fc.constantFrom('__proto__', 'other', ...Object.keys(inputSchema.properties ?? {}));
    return fc.tuple(fc.constant(name), fc.dictionary(field, value, { maxKeys: 3 }));
  });
  let denied = 0;

  async function denyUntil(answered: Promise<unknown>) {
    while (!(await Promise.race([answered, new Promise((resolve) => setTimeout(resolve))]))) {
      const { question } = await status();
      if (!question) continue;
      denied++;
      await view.request('bridge.reply', { id: question.id, reply: { choice: 'no' } });
    }
    return answered;
  }

  await fc.assert(
    fc.asyncProperty(anyCall, async ([name, args]) => {
      const { ok, error } = await denyUntil(call(name, { ...report(name), ...args }));
      if (!ok)
        expect(error).toMatchObject({ code: expect.any(String), message: expect.stringMatching(/\w/) });
      expect(visited).toEqual([]);
    }),
    { seed: 17346, numRuns: 300, examples: [[['browser.navigate', { url: 'https://b.example/' }]]] },
  );
  expect(denied).toBeGreaterThan(0);
  expect((await call('page.read')).ok).toBe(true);
});
