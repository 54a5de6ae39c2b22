import { expect, onTestFinished, test, vi } from 'vitest';
import { ask, chunk } from '../../../tests/servers/model-client.ts';
import { fakeClock } from '../../../tests/support/clock.ts';
import { startHost } from '../../../tests/support/test-host.ts';
import { sleep } from '../../base/async.ts';
import { attempt } from '../../base/failure.ts';
import { download } from './downloads.ts';
import * as engine from './wllama-engine.ts';
import { openWllama } from './wllama-model.ts';

// Node has neither private file storage nor wllama's workers. The browser tests use the real ones.
const loaded = vi.hoisted(() => new Set());
vi.mock('@wllama/wllama', () => ({
  Wllama: class {
    loadModel = async (_, { n_ctx }) => loaded.add(Object.assign(this, { n_ctx }));
    exit = async () => loaded.delete(this);
    getLoadedContextInfo = () => ({ has_chat: true });
    createChatCompletion = async () => [chunk({ content: 'Yes.' }, 'stop')];
  },
}));
vi.mock('./model-files.ts', () => {
  const file = { createWritable: async () => ({ write() {}, close() {} }) };
  return {
    RECORD: 'record.json',
    RECORD_VERSION: 1,
    findStored: async (id) => (id === 'stored.gguf' ? { complete: true } : undefined),
    folderOf: async () => ({ getFileHandle: async () => file }),
    readModel: async () => new Blob([]),
    deleteStored: async () => {},
  };
});

function serveFile(answer: (signal: AbortSignal) => Promise<Response>) {
  onTestFinished(() => vi.unstubAllGlobals());
  vi.stubGlobal('navigator', { locks: { request: async (_name, _options, work) => work({}) } });
  vi.stubGlobal('fetch', (_, { signal }) => answer(signal));
}

const ADDRESS = 'http://127.0.0.1:9/m.gguf';
const fetchModel = () => attempt(() => download('m.gguf', ADDRESS).done);
const refusedWith = (words: string) => ({ failure: { message: expect.stringContaining(words) } });
const sizes = () => [...loaded].map(({ n_ctx }) => n_ctx);

test('a model is loaded with 8,192 tokens or the user’s size, and unloaded after five idle minutes', async () => {
  const pass = fakeClock();
  const askWith = (contextTokens) =>
    ask(openWllama({ provider: 'wllama', id: 'stored.gguf', contextTokens }, async () => engine));
  await askWith(undefined);
  expect(sizes()).toEqual([8192]);
  await askWith(2048);
  await pass(299_999);
  expect(sizes()).toEqual([2048]);
  await pass(1);
  expect(sizes()).toEqual([]);
});

test.each([
  [29_999, { ok: true }],
  [30_000, refusedWith('Retry')],
])('an answer that nobody pulls for %i ms', async (ms, outcome) => {
  const pass = fakeClock();
  engine.start('a', { id: 'stored.gguf', request: { messages: [], tools: [] } });
  await pass(ms);
  expect(await attempt(() => engine.next('a'))).toMatchObject(outcome);
});

test.each([
  [2_147_483_647, { value: true }],
  [2_147_483_648, refusedWith('over 2 GB')],
])('a download that announces %i bytes', async (length, outcome) => {
  serveFile(async () => new Response('GGUF', { headers: { 'content-length': length } }));
  expect(await fetchModel()).toMatchObject(outcome);
});

test.each([
  [59_999, { value: true }],
  [60_000, refusedWith('broke off')],
])('a download that is silent for %i ms', async (ms, outcome) => {
  const pass = fakeClock();
  serveFile((signal) => sleep(ms, signal).then(() => new Response('GGUF')));
  const done = fetchModel();
  await pass(ms);
  expect(await done).toMatchObject(outcome);
});

const piece = (fields) => ({ id: 'm.gguf', totalBytes: 1e9, offset: 0, dataUrl: btoa('GGUF'), ...fields });

test.each([
  ['an address', 8000, 'device.download', (length) => `${ADDRESS}?`.padEnd(length, 'x')],
  ['a file’s name', 255, 'device.add', (length) => piece({ id: 'm'.repeat(length) })],
  ['a piece', 16_000_000, 'device.add', (length) => piece({ dataUrl: ',R0dVRgAA'.padStart(length) })],
])('%s may have %i characters', async (_, limit, name, inputOf) => {
  const view = await (await startHost()).openView();
  serveFile(async () => new Response('GGUF'));
  await view.request(name, inputOf(limit));
  await expect(view.request(name, inputOf(limit + 1))).rejects.toThrow(`above the limit of ${limit}`);
});
