import type { Usage } from './events.ts';

/** US dollars for a million tokens: input, cached input, output. */
type Rates = [input: number, cached: number, output: number];

const KINDS = ['text_tokens', 'audio_tokens', 'image_tokens'] as const;

type Prices = Record<(typeof KINDS)[number], Rates>;

const FULL: Prices = { text_tokens: [4, 0.4, 24], audio_tokens: [32, 0.4, 64], image_tokens: [5, 0.5, 0] };

const PRICES = new Map<string, Prices>([
  ['gpt-realtime-2', FULL],
  ['gpt-realtime-2.1', FULL],
  [
    'gpt-realtime-2.1-mini',
    { text_tokens: [0.6, 0.06, 2.4], audio_tokens: [10, 0.3, 20], image_tokens: [0.8, 0.08, 0] },
  ],
]);

/** What one response cost, if the model's prices are known. Cached tokens are part of the input count. */
export function costUsd(model: string, usage: Usage): number | undefined {
  const prices = PRICES.get(model);
  if (!prices) return undefined;
  const { input_token_details: input, output_token_details: output } = usage;
  return KINDS.reduce((sum, kind) => {
    const [inputRate, cachedRate, outputRate] = prices[kind];
    const cached = input.cached_tokens_details[kind];
    return sum + ((input[kind] - cached) * inputRate + cached * cachedRate + output[kind] * outputRate) / 1e6;
  }, 0);
}
