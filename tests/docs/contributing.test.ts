import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test } from 'vitest';
import { providers } from '../../lib/models/providers.ts';
import { ask, connect } from '../servers/model-client.ts';
import { examples, ROOT } from '../support/manual.ts';
import { call, startBench } from '../support/tool-bench.ts';

/** Imports the last of the examples, as if each were saved at the path that its first line names. */
async function importExamples(sources: string[]) {
  const folder = await mkdtemp(join(tmpdir(), 'sidelong-example-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  let file: string;
  for (const source of sources) {
    const path = join(ROOT, /^\/\/ (.*)/.exec(source)[1]);
    const { resolve } = createRequire(path);
    file = join(folder, basename(path));
    await writeFile(
      file,
      source.replace(/from '(.*)'/g, (_, name) => `from ${JSON.stringify(resolve(name))}`),
    );
  }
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

test('the feature instructs the model, and its tool runs when that calls it', async () => {
  const { clock } = await importExamples(examples('CONTRIBUTING.md', 'ts'));
  const bench = await startBench({ features: [clock] });
  await bench.turn([call('clock_now', { zone: 'Asia/Tokyo' })]);
  expect(bench.model.requests[0].messages[0].content).toContain('Look up the time');
  expect(bench.results()).toMatchObject([{ text: expect.stringMatching(/\d:\d\d:\d\d GMT\+9/) }]);
});
