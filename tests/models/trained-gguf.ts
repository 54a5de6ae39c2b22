// Its makers publish this model as safetensors, and llama.cpp and wllama read GGUF.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromHub, MODEL_CACHE } from '../../scripts/hub.ts';
import { writeGguf } from '../servers/gguf-writer.ts';

const HUB = 'https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main';
const Q8_0 = 8;
const BLOCK = 32;
const TOKEN = { normal: 1, control: 3 };
const NAMES = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};

const fileOf = async (name) => readFileSync(await fromHub(`${HUB}/${name}`));

/** A bfloat16 is the upper half of a float. */
function floatsOf(bytes) {
  const bits = new Uint32Array(bytes.length / 2);
  for (let at = 0; at < bits.length; at++) bits[at] = bytes.readUInt16LE(2 * at) << 16;
  return new Float32Array(bits.buffer);
}

/** llama.cpp rotates neighbouring rows of a head, where the checkpoint pairs its two halves. */
function interleave(values, columns, headSize) {
  const result = new Float32Array(values.length);
  for (let row = 0; row < values.length / columns; row++) {
    const inHead = row % headSize;
    const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headSize / 2);
    result.set(values.subarray(from * columns, (from + 1) * columns), row * columns);
  }
  return result;
}

/** Each block is a half-precision scale and a byte for each value. */
function quantize(values) {
  const bytes = Buffer.alloc((values.length / BLOCK) * (BLOCK + 2));
  for (let start = 0, to = 0; start < values.length; start += BLOCK, to += BLOCK + 2) {
    let largest = 127 * 2 ** -14;
    for (let at = 0; at < BLOCK; at++) largest = Math.max(largest, Math.abs(values[start + at]));
    const scale = largest / 127;
    const exponent = Math.floor(Math.log2(scale));
    bytes.writeUInt16LE(((exponent + 15) << 10) + Math.round((scale / 2 ** exponent - 1) * 1024), to);
    for (let at = 0; at < BLOCK; at++) bytes[to + 2 + at] = Math.round(values[start + at] / scale);
  }
  return bytes;
}

function tensorsOf(file, headSize) {
  const start = 8 + Number(file.readBigUInt64LE());
  const { __metadata__, ...table } = JSON.parse(file.subarray(8, start));
  return Object.entries(table).map(
    ([
      name,
      {
        shape,
        data_offsets: [from, to],
      },
    ]) => {
      const part = NAMES[name.split('.').at(-2)];
      const layer = /\d+/.exec(name)?.[0];
      let values = floatsOf(file.subarray(start + from, start + to));
      if (part === 'attn_q' || part === 'attn_k') values = interleave(values, shape[1], headSize);
      const tensor = shape[1]
        ? { shape: shape.toReversed(), type: Q8_0, bytes: quantize(values) }
        : [...values];
      return [`${layer ? `blk.${layer}.` : ''}${part}.weight`, tensor];
    },
  );
}

/** The path of a small trained chat model, which is made once. */
export async function trainedGguf() {
  const path = join(MODEL_CACHE, 'smollm2-135m.gguf');
  if (existsSync(path)) return path;
  const config = JSON.parse(await fileOf('config.json'));
  const { model, added_tokens: added } = JSON.parse(await fileOf('tokenizer.json'));
  const tokens = Object.entries(model.vocab).sort(([, a], [, b]) => a - b);
  const metadata = {
    'general.architecture': 'llama',
    'llama.context_length': config.max_position_embeddings,
    'llama.embedding_length': config.hidden_size,
    'llama.feed_forward_length': config.intermediate_size,
    'llama.block_count': config.num_hidden_layers,
    'llama.attention.head_count': config.num_attention_heads,
    'llama.attention.head_count_kv': config.num_key_value_heads,
    'llama.attention.layer_norm_rms_epsilon': config.rms_norm_eps,
    'llama.rope.freq_base': Float32Array.of(config.rope_theta),
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': tokens.map(([text]) => text),
    'tokenizer.ggml.token_type': tokens.map(([, id]) =>
      added.some((it) => it.id === id) ? TOKEN.control : TOKEN.normal,
    ),
    'tokenizer.ggml.merges': model.merges.map((pair) => [pair].flat().join(' ')),
    'tokenizer.ggml.bos_token_id': config.bos_token_id,
    'tokenizer.ggml.eos_token_id': config.eos_token_id,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': JSON.parse(await fileOf('tokenizer_config.json')).chat_template,
  };
  const tensors = tensorsOf(
    await fileOf('model.safetensors'),
    config.hidden_size / config.num_attention_heads,
  );
  writeFileSync(`${path}.part`, writeGguf(metadata, Object.fromEntries(tensors)));
  renameSync(`${path}.part`, path);
  return path;
}
