import { Tokenizer } from '@huggingface/tokenizers';
import { InferenceSession, Tensor } from 'onnxruntime-web/wasm';

/** These models learned from texts no longer than this, and time grows with the length. */
const MAX_TOKENS = 128;
/** An English model has some 30,000 tokens. */
const MULTILINGUAL_TOKENS = 100_000;

export interface Embedder {
  multilingual: boolean;
  /** A vector of length 1. */
  embed(text: string): Promise<Float32Array>;
  release(): Promise<void>;
}

export const dot = (a: Float32Array, b: Float32Array): number =>
  a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);

/** Runs a sentence-transformers model from its ONNX file and its `tokenizer.json`. */
export async function loadEmbedder(weights: Uint8Array, vocabulary: object): Promise<Embedder> {
  const tokenizer = new Tokenizer(vocabulary, {});
  const session = await InferenceSession.create(weights);

  async function embed(text: string): Promise<Float32Array> {
    const all = tokenizer.encode(text.slice(0, 10 * MAX_TOKENS)).ids;
    // The last token marks the end.
    const ids = all.toSpliced(MAX_TOKENS - 1, Math.max(0, all.length - MAX_TOKENS));
    const inputs = session.inputNames.map((name) => {
      const values = ids.map((id) => (name === 'input_ids' ? id : Number(name === 'attention_mask')));
      return [name, new Tensor('int64', values, [1, ids.length])];
    });
    const [output] = Object.values(await session.run(Object.fromEntries(inputs)));
    if (!(output?.data instanceof Float32Array)) throw new Error('It gives no vectors');
    const mean = new Float32Array(output.dims.at(-1) ?? 0);
    for (const [at, value] of output.data.entries())
      mean[at % mean.length] = (mean[at % mean.length] ?? 0) + value;
    const length = Math.hypot(...mean);
    return mean.map((value) => value / length);
  }

  return {
    embed,
    multilingual: tokenizer.get_vocab().size > MULTILINGUAL_TOKENS,
    release: () => session.release(),
  };
}
