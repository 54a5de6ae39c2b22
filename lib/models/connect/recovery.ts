import type { ModelAbility, ModelCall } from '../adapters/adapter.ts';
import type { Fault } from '../fault.ts';
import { gatewayNote } from '../gateway-terms.ts';
import type { ModelError } from '../model.ts';
import { promptTokens } from '../prompt-tokens.ts';
import { faultStatus, faultText, retryAfterMs } from '../refusal.ts';
import type { Knowledge } from './knowledge.ts';

const MAX_RETRIES = 2;
/** A limit for each minute passes well within this. For one that lasts longer, an error says how long. */
const MAX_WAIT_MS = 300_000;
const MIN_AFFORDED_TOKENS = 500;
const BACKOFF_MS = 500;
/** When an overflow names no limit, the context is taken to be this share of the refused prompt. */
const GUESSED_SHARE = 0.75;
const MIN_GUESSED_TOKENS = 4096;

/** How servers word their refusal of each feature, most specific first. */
const REFUSALS: [ModelAbility, RegExp, (call: ModelCall) => unknown][] = [
  [
    'rich_schemas',
    /input_schema|schema for function|function_declarations|JSON schema/i,
    (call) => call.request.tools.length,
  ],
  // Newer OpenAI models, behind a gateway that offers only Chat Completions.
  ['thinking_with_tools', /tools with reasoning_effort/, (call) => call.endpoint.wire === 'chat'],
  ['usage', /stream_options/, (call) => call.endpoint.wire === 'chat'],
  ['max_tokens', /max_completion_tokens/, (call) => call.endpoint.wire === 'chat'],
  ['summary', /reasoning.summar/, (call) => call.endpoint.wire === 'responses'],
  [
    'caching',
    /cache_control/,
    ({ endpoint }) => endpoint.wire === 'messages' || endpoint.provider.cachedOnRequest,
  ],
  [
    'replay',
    /signature|encrypted|reasoning_(content|details)|thinking.? block|of type 'reasoning'|\bphase\b/i,
    (call) => call.request.messages.some((message) => 'replay' in message && message.replay),
  ],
  ['adaptive', /adaptive|effort/, (call) => call.endpoint.wire === 'messages' && call.thinking],
  // Not as part of a model's name.
  ['thinking', /(?<![/:-])(reasoning|think)/i, (call) => call.thinking],
  ['repeated_roles', /must alternate/, () => true],
];

/** The abilities that a refusal names. A gateway lists them, since it keeps the provider's words to itself. */
export function abilitiesNamed(fault: Fault, { code }: ModelError): string[] {
  const note = gatewayNote(fault.body);
  if (note) return note.refused ?? [];
  if (!['model_refused', 'model_server', 'model_no_tools'].includes(code)) return [];
  return REFUSALS.filter(([, words]) => words.test(faultText(fault))).map(([ability]) => ability);
}

/** Notes what a refusal teaches about the model. True if the same request, adapted, is worth sending again. */
export function learnFromRefusal(
  fault: Fault,
  error: ModelError,
  call: ModelCall,
  { info, refused }: Knowledge,
): boolean {
  // Ollama's size is the one that we asked for, and asking for less would only shrink it.
  if (error.code === 'model_context_overflow' && !error.contextTokens && call.endpoint.wire !== 'ollama') {
    const guess = Math.max(MIN_GUESSED_TOKENS, Math.round(promptTokens(call.request) * GUESSED_SHARE));
    info.contextTokens = Math.min(info.contextTokens, guess);
  }
  if (error.code === 'model_no_vision' && info.vision !== false) {
    info.vision = false;
    return true;
  }
  const named = abilitiesNamed(fault, error);
  const match = REFUSALS.find(
    ([ability, , sent]) => !refused.has(ability) && sent(call) && named.includes(ability),
  );
  if (match) refused.add(match[0]);
  else if (error.code === 'model_no_tools') info.tools = false;
  return match !== undefined;
}

/** The lower limit for an answer that a small balance can still pay for, as OpenRouter names it. */
export function affordedTokens(fault: Fault, { request }: ModelCall): number | undefined {
  const named = Number(/can only afford ([\d,]+)/.exec(faultText(fault))?.[1]?.replaceAll(',', ''));
  // With a margin, since its routes differ in price.
  const tokens = Math.floor(named * 0.9);
  return tokens >= MIN_AFFORDED_TOKENS && named < (request.maxOutputTokens ?? Infinity) ? tokens : undefined;
}

/** How long to wait before another try, or nothing when one would not help soon. */
export function retryDelay(fault: Fault, error: ModelError, retries: number): number | undefined {
  const passing =
    error.code === 'model_rate_limit' || (error.code === 'model_server' && faultStatus(fault) !== 500);
  const asked = retryAfterMs(fault);
  // With no word on how long, one try shows whether it was a blip.
  if (!passing || retries >= (asked === undefined ? 1 : MAX_RETRIES)) return undefined;
  const wait = asked ?? BACKOFF_MS;
  return wait <= MAX_WAIT_MS ? wait : undefined;
}
