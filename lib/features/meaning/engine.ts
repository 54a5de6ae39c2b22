// Runs the stored model. In the extension it lives in the offscreen document, so its exports take and give only JSON.
import { serial } from '../../base/async.ts';
import { dot, type Embedder, loadEmbedder } from './embedder.ts';
import { readFile } from './stored-model.ts';

const IDLE_MS = 5 * 60_000;
const MAX_REMEMBERED = 10_000;

const inTurn = serial();
/** Only in memory, and only while the model is. */
const vectors = new Map<string, Float32Array>();
let loaded: Embedder | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;

export function unload(): Promise<void> {
  return inTurn(async () => {
    await loaded?.release();
    loaded = undefined;
    vectors.clear();
  });
}

async function vectorOf(text: string): Promise<Float32Array> {
  loaded ??= await loadEmbedder(
    new Uint8Array(await (await readFile('weights')).arrayBuffer()),
    JSON.parse(await (await readFile('vocabulary')).text()),
  );
  if (vectors.size > MAX_REMEMBERED) vectors.clear();
  const vector = vectors.get(text) ?? (await loaded.embed(text));
  vectors.set(text, vector);
  return vector;
}

export function compare(question: string, texts: string[]): Promise<number[]> {
  clearTimeout(idle);
  idle = setTimeout(unload, IDLE_MS);
  return inTurn(async () => {
    const asked = await vectorOf(question);
    const scores: number[] = [];
    for (const text of texts) scores.push(dot(asked, await vectorOf(text)));
    return scores;
  });
}

/** Throws unless the files that were just stored make a model that runs. */
export async function tryOut(): Promise<{ multilingual: boolean }> {
  await unload();
  await compare('A test.', []);
  return { multilingual: Boolean(loaded?.multilingual) };
}
