import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test } from 'vitest';
import { providers } from '../../lib/models/providers.ts';
import { ask, connect } from '../servers/model-client.ts';
import { examples, ROOT } from '../support/manual.ts';
import { call, startBench } from '../support/tool-bench.ts';

/** Imports an example as if it were saved at the path that its first line names. */
async function importExample(source: string) {
  const { resolve } = createRequire(join(ROOT, /^\/\/ (.*)/.exec(source)[1]));
  const folder = await mkdtemp(join(tmpdir(), 'sidelong-example-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'example.ts');
  await writeFile(
    file,
    source.replace(/from '(.*)'/g, (_, name) => `from ${JSON.stringify(resolve(name))}`),
  );
  return import(file);
}

test('the provider’s row is all that a model needs to answer', async () => {
  providers.push(runInNewContext(`(${examples('CONTRIBUTING.md', 'js')[0]})`));
  onTestFinished(() => void providers.pop());
  const { server, model } = await connect({ provider: 'acme' }, { key: 'secret-key' });
  server.reply('Hello.');
  expect((await ask(model)).text).toBe('Hello.');
  expect(server.traffic.at(-1).url).toBe('/v1/messages');
});

test('the tool runs when a model calls it', async () => {
  const { clockTool } = await importExample(examples('CONTRIBUTING.md', 'ts')[0]);
  const bench = await startBench({ tools: [clockTool] });
  await bench.turn([call('clock_now', { zone: 'Asia/Tokyo' })]);
  expect(bench.results()).toMatchObject([{ text: expect.stringMatching(/\d:\d\d:\d\d GMT\+9/) }]);
});
