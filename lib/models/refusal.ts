import { type Endpoint, looksLikeOllama } from './endpoint.ts';
import type { Fault } from './fault.ts';
import { gatewayNote } from './gateway-terms.ts';
import { ModelError, type ModelErrorCode } from './model.ts';

const MAX_QUOTED_CHARS = 300;
const MAX_SEARCHED_CHARS = 4000;

const OVERFLOW =
  /context[ _](window|length|size)|(prompt|input) is too long|input token count|reduce the length|maximum prompt length|too many (input )?tokens\b(?! per)/i;
const LIMITS = [
  /n_ctx"?: ?(\d+)/,
  /> ([\d,]+) maximum/,
  /(?:context (?:length|size|window)|prompt length)(?: is| of)?(?: only)?[ :(]+([\d,]{3,})/i,
  /tokens allowed \((\d+)/,
  /\blimit(?: is| of)?:? ([\d,]{3,})(?![\d,]| bytes)/i,
];
const NO_TOOLS =
  /(not support|n't support|unsupported|no endpoints found that support)[^.]{0,30}(tool|function)|(tool|function)[^.]{0,30}(not supported|unsupported|not enabled)|--jinja|--enable-auto-tool-choice|(unknown|unrecognized)[^.]{0,30}\btools\b/i;
const NO_VISION =
  /(not support|n't support|unsupported|no endpoints found that support)[^.]{0,30}(image|vision)|(image|vision|multimodal)[^.]{0,30}(not supported|only supported)|not a multimodal|content must be a string/i;
const NO_CREDIT = /insufficient[_ ](quota|credit|funds|balance)|credit balance/i;
const BAD_KEY =
  /api[ _]key[ _](not valid|invalid|expired)|(invalid|incorrect|valid)[ _]api[ _]key|authentication_error/i;
const NO_MODEL =
  /model_not_found|decommissioned|(invalid|unknown|not a valid) model|model.{0,80}(not found|not exist)|"model: /i;

/** The server's whole answer as text to search. Its shape differs from one provider to the next. */
export function faultText(fault: Fault): string {
  return (JSON.stringify(fault.body) ?? '').slice(0, MAX_SEARCHED_CHARS);
}

/** The status, which an error inside a 200 stream carries in its body. */
export function faultStatus(fault: Fault): number | undefined {
  const text = faultText(fault);
  const inBody = Number(/"(?:code|status)":"?([45]\d\d)\b/.exec(text)?.[1]);
  return fault.status ?? (inBody || (/rate_limit/.test(text) ? 429 : undefined));
}

/** Groq and OpenAI also say it in words, such as "1m2.5s". A page cannot read a header that they do not expose. */
function writtenWait(fault: Fault): number {
  const units: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
  const written = /try again in ((?:[\d.]+(?:ms|[hms]))+)/i.exec(faultText(fault))?.[1] ?? '';
  const parts = Array.from(
    written.matchAll(/([\d.]+)(ms|[hms])/g),
    ([, count, unit = '']) => Number(count) * (units[unit] ?? 0),
  );
  return parts.length ? parts.reduce((sum, ms) => sum + ms) : Number.NaN;
}

/** How long the server asked us to wait, if it said. */
export function retryAfterMs(fault: Fault): number | undefined {
  const exact = Number.parseFloat(fault.headers?.get('retry-after-ms') ?? '');
  const after =
    fault.headers?.get('retry-after') ?? /"retryDelay":"([\d.]+)s"/.exec(faultText(fault))?.[1] ?? '';
  const wait =
    exact >= 0
      ? exact
      : !after
        ? writtenWait(fault)
        : /^[\d.]+$/.test(after)
          ? Number(after) * 1000
          : Date.parse(after) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function serverMessage(body: unknown, depth = 0): string | undefined {
  if (typeof body === 'string') return body.trimStart().startsWith('<') ? undefined : body;
  if (typeof body !== 'object' || !body || depth > 3) return undefined;
  return ['error', 'message', 'detail', '0']
    .map((field) => serverMessage(Reflect.get(body, field), depth + 1))
    .find(Boolean);
}

function waitInWords(ms: number | undefined): string {
  if (!ms) return 'a moment';
  return ms > 120_000 ? `${Math.ceil(ms / 60_000)} minutes` : `${Math.ceil(ms / 1000)} s`;
}

export function ollamaOriginAdvice(): string {
  const origin = globalThis.location?.origin ?? 'chrome-extension://*';
  return `Ollama refuses requests from here. Set the environment variable OLLAMA_ORIGINS=${origin} and restart Ollama.`;
}

type Explanation = [code: ModelErrorCode, message: string];

function explain(fault: Fault, endpoint: Endpoint, model: string): Explanation {
  const { name } = endpoint;
  const status = faultStatus(fault);
  const text = faultText(fault);
  if (status === 403 && !fault.body && looksLikeOllama(endpoint)) {
    return ['model_refused', ollamaOriginAdvice()];
  }
  if (status === 402 || NO_CREDIT.test(text)) {
    return ['model_quota', `Your ${name} account is out of credit. Add some, or choose another provider.`];
  }
  // Both come with a key that is valid.
  if (/CORS requests are not allowed for this org/i.test(text)) {
    return [
      'model_auth',
      `Your ${name} organization forbids calls from a browser, as it does with zero data retention. Use a key of another organization, or reach these models through a gateway such as OpenRouter.`,
    ];
  }
  if (/anthropic-workspace-id/.test(text)) {
    return [
      'model_auth',
      `This key needs the ID of a workspace, which ${name}’s console lists under Workspaces. Enter it beside the key in Settings.`,
    ];
  }
  if (status === 401 || BAD_KEY.test(text)) {
    return endpoint.hasKey
      ? ['model_auth', `${name} rejected the API key. Check the key in Settings.`]
      : ['model_auth', `${name} needs an API key for ${model}. Add one in Settings.`];
  }
  if (status === 403) {
    return ['model_auth', `${name} denied access. Check that your API key may use ${model}.`];
  }
  // A request that alone exceeds a per-minute budget will never pass, however long we wait.
  if (status === 429 && !/request too large/i.test(text)) {
    const wait = waitInWords(retryAfterMs(fault));
    return [
      'model_rate_limit',
      `You reached the rate limit of ${name}. Wait ${wait} and retry, or choose another model.`,
    ];
  }
  if (status === 413 || status === 429 || OVERFLOW.test(text)) {
    return [
      'model_context_overflow',
      `This is too long for ${model}. Start a new chat, or choose a model with a larger context.`,
    ];
  }
  if (NO_VISION.test(text))
    return ['model_no_vision', `${model} cannot see images. Choose a model with vision.`];
  if (NO_TOOLS.test(text)) return ['model_no_tools', `${model} cannot use tools. Choose a model that can.`];
  if (NO_MODEL.test(text))
    return ['model_not_found', `${name} has no model ${model}. Choose another in Settings.`];
  if (status === 404 || status === 405) {
    return [
      'model_not_found',
      `Nothing was found at ${endpoint.baseUrl}. Check the base URL and the model in Settings.`,
    ];
  }
  if (!status || status >= 500 || status === 408 || /tool_use_failed/.test(text)) {
    return ['model_server', `${name} had a server error. Retry, or choose another model.`];
  }
  return ['model_refused', `${name} refused the request. Start a new chat, or choose another model.`];
}

/** Names the cause and what to do, then quotes the server. The fault is not kept, since it may hold a key. */
export function explainRefusal(fault: Fault, endpoint: Endpoint, modelId: string): ModelError {
  const note = gatewayNote(fault.body);
  // Sidelong's gateway has put it into words for a visitor, who has no key or settings to mend.
  if (note) {
    const words = endpoint.redact(serverMessage(fault.body) ?? '').slice(0, MAX_QUOTED_CHARS);
    return Object.assign(new ModelError(note.failure ?? 'model_refused', words), {
      contextTokens: note.contextTokens,
    });
  }
  const [code, advice] = explain(fault, endpoint, modelId ? `“${modelId}”` : 'this request');
  // Servers echo a rejected key, whole or in part.
  const quotable = code !== 'model_auth' || (fault.status === 403 && !BAD_KEY.test(faultText(fault)));
  const said = endpoint
    .redact((quotable && serverMessage(fault.body)) || '')
    .trim()
    .slice(0, MAX_QUOTED_CHARS);
  const detail = [fault.status && `HTTP ${fault.status}`, said].filter(Boolean).join(': ');
  const error = new ModelError(code, detail ? `${advice} (${detail})` : advice);
  if (code === 'model_context_overflow') {
    const limit = LIMITS.map((pattern) => pattern.exec(faultText(fault))?.[1]).find(Boolean);
    error.contextTokens = Number(limit?.replaceAll(',', '')) || undefined;
  }
  return error;
}
