/**
 * A real Llama model of one block whose weights are set by hand to recite scripts, so that real runtimes can be
 * tested with no download. Each piece of a script is a token with a dimension of its own, and the output matrix
 * is a table from each piece to the next. Every other token is a byte, and leads to the default script.
 *
 * A cue anywhere in the prompt selects another script: with Q and K at zero, attention averages the prompt,
 * which carries a trace of the cue into a spare dimension, which lifts that script's first piece.
 */
import { writeGguf } from './gguf-writer.ts';

export const SCRIPTED = {
  text: 'Hello from the scripted model.',
  afterTool: 'The tool has answered.',
  /** In a prompt, this word brings `reasoning` and then `conclusion`. */
  thinkCue: 'Ponder',
  reasoning: 'Weighing it up.',
  conclusion: 'It is settled.',
};

const WIDTH = 64;
const CONTEXT_TOKENS = 32_768;
const ORDINARY_DIMENSION = 0;
const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4 };
/** Output weights. A cue's trace fades as 1 / prompt length, and must stay between the first and the last. */
const WEIGHTS = { byDefault: 10, byCue: 1e5, laterCueFactor: 8, byPreviousPiece: 1e9 };

const TOOLS_TEMPLATE = `{%- if tools %}<|im_start|>system
<tools>{% for tool in tools %}{{ tool | tojson }}{% endfor %}</tools><|im_end|>
{% endif %}
{%- for message in messages %}
{%- if message.role == 'tool' %}<|im_start|>user
<tool_response>{{ message.content }}</tool_response>
{%- else %}<|im_start|>{{ message.role }}
{% if message.reasoning_content %}<think>{{ message.reasoning_content }}</think>{% endif %}
{{- message.content or '' }}
{%- for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}
{%- endif %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}`;

const PLAIN_TEMPLATE = `{%- for message in messages %}<|im_start|>{{ message.role }}
{{ message.content }}<|im_end|>
{% endfor %}<|im_start|>assistant
`;

/** The same chat format in Go's template language, for a Modelfile. */
export const OLLAMA_TEMPLATE = `{{ if .Tools }}<tools>{{ .Tools }}</tools>{{ end }}
{{- range .Messages }}<|im_start|>{{ .Role }}
{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}
{{- if eq .Role "tool" }}<tool_response>{{ end }}{{ .Content }}
{{- if .ToolCalls }}{{ range .ToolCalls }}<tool_call>
{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}
</tool_call>{{ end }}{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
`;

/** GPT-2 vocabularies spell each byte as a printable character. */
const BYTES = (() => {
  const printable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  let next = 256;
  return Array.from({ length: 256 }, (_, byte) => String.fromCharCode(printable(byte) ? byte : next++));
})();

const spell = (text) => Array.from(Buffer.from(text), (byte) => BYTES[byte]).join('');
const words = (text) => text.split(/(?= )/);
const zeros = (rows) => Array.from({ length: rows }, () => Array(WIDTH).fill(0));

/** With a `call`, the model makes it whenever it is offered tools. Without, its template knows no tools. */
export function scriptedGguf(call?: { name: string; arguments: object }) {
  const callJson = `{"name": "${call?.name}", "arguments": ${JSON.stringify(call?.arguments)}}`;
  // A later cue beats an earlier one.
  const scripts = [
    { pieces: words(SCRIPTED.text) },
    { cue: '<tools>', pieces: ['<tool_call>', `\n${callJson}\n`, '</tool_call>'] },
    { cue: '<tool_response>', pieces: words(SCRIPTED.afterTool) },
    {
      cue: SCRIPTED.thinkCue,
      pieces: ['<think>', ...words(SCRIPTED.reasoning), '</think>', SCRIPTED.conclusion],
    },
  ];

  const tokens = [];
  let dimensions = ORDINARY_DIMENSION + 1;
  function addToken(text, type, dimension = ORDINARY_DIMENSION) {
    const [embedding, output] = zeros(2);
    embedding[dimension] = 1;
    tokens.push({ text, type, dimension, embedding, output });
    return tokens.at(-1);
  }

  // The tokenizer insists on at least one merge, so two zero bytes get one.
  for (const text of [...BYTES, BYTES[0].repeat(2)]) addToken(text, TOKEN_TYPES.normal);
  const start = addToken('<|im_start|>', TOKEN_TYPES.control);
  const end = addToken('<|im_end|>', TOKEN_TYPES.control);
  const values = zeros(WIDTH);

  scripts.forEach(({ cue, pieces }, rank) => {
    const chain = pieces.map((piece) => addToken(spell(piece), TOKEN_TYPES.normal, dimensions++));
    chain.forEach((piece, at) => {
      (chain[at + 1] ?? end).output[piece.dimension] = WEIGHTS.byPreviousPiece;
    });
    if (cue) {
      const trace = dimensions++;
      values[trace][addToken(cue, TOKEN_TYPES.userDefined, dimensions++).dimension] = 1;
      chain[0].output[trace] = WEIGHTS.byCue * WEIGHTS.laterCueFactor ** (rank - 1);
    } else {
      chain[0].output[ORDINARY_DIMENSION] = WEIGHTS.byDefault;
    }
  });

  const ones = Array(WIDTH).fill(1);
  return writeGguf(
    {
      'general.architecture': 'llama',
      'general.file_type': 0,
      'llama.context_length': CONTEXT_TOKENS,
      'llama.embedding_length': WIDTH,
      'llama.feed_forward_length': WIDTH,
      'llama.block_count': 1,
      'llama.attention.head_count': 1,
      'llama.attention.head_count_kv': 1,
      'llama.attention.layer_norm_rms_epsilon': 1e-5,
      'tokenizer.ggml.model': 'gpt2',
      'tokenizer.ggml.pre': 'gpt-2',
      'tokenizer.ggml.tokens': tokens.map(({ text }) => text),
      'tokenizer.ggml.token_type': tokens.map(({ type }) => type),
      'tokenizer.ggml.merges': [`${BYTES[0]} ${BYTES[0]}`],
      'tokenizer.ggml.bos_token_id': tokens.indexOf(start),
      'tokenizer.ggml.eos_token_id': tokens.indexOf(end),
      'tokenizer.ggml.add_bos_token': false,
      'tokenizer.chat_template': call ? TOOLS_TEMPLATE : PLAIN_TEMPLATE,
    },
    {
      'token_embd.weight': tokens.map(({ embedding }) => embedding),
      'blk.0.attn_norm.weight': ones,
      'blk.0.attn_q.weight': zeros(WIDTH),
      'blk.0.attn_k.weight': zeros(WIDTH),
      'blk.0.attn_v.weight': values,
      'blk.0.attn_output.weight': zeros(WIDTH).map((row, at) => row.with(at, 1)),
      'blk.0.ffn_norm.weight': ones,
      'blk.0.ffn_gate.weight': zeros(WIDTH),
      'blk.0.ffn_up.weight': zeros(WIDTH),
      'blk.0.ffn_down.weight': zeros(WIDTH),
      'output_norm.weight': ones,
      'output.weight': tokens.map(({ output }) => output),
    },
  );
}
