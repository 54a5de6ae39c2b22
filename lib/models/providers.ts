/** Each has an adapter, which `open-model.ts` names. */
export type Wire = 'chat' | 'responses' | 'messages' | 'ollama';

/** Everything that sets one provider apart from the next. */
export interface Provider {
  id: string;
  name: string;
  /** `free` works without a key and takes one for higher limits. */
  kind: 'keyed' | 'free' | 'local' | 'custom';
  baseUrl?: string;
  /** Where a user gets a key. */
  keyPage?: string;
  /** How its keys begin, if no one else's do. */
  keyPattern?: RegExp;
  /** A family of models that is quick, cheap and good with tools. Its newest member is offered first. */
  suggested?: RegExp;
  /** Its name in the source that `npm run catalogs` reads. With one, a list of its models ships in the build. */
  catalog?: string;
  /** Chat Completions when absent. */
  wire?: Wire;
  /** For a gateway that serves each family of models in its maker's protocol. */
  wireByModel?: [RegExp, Wire][];
  /** Its list of models, relative to the base URL. `models` when absent. */
  modelsPath?: string;
  /** Models that it lists, but does not serve to Sidelong. */
  withheld?: RegExp;
  /** It sends no CORS headers, so an ordinary page cannot call it. */
  extensionOnly?: boolean;
  /** It holds back credit for the longest answer, and so needs to be told a limit. */
  reservesOutput?: boolean;
  /** Models whose prompts it caches only when asked to. */
  cachedOnRequest?: RegExp;
  /** The header for `ModelChoice.workspace`, which some of its keys need. */
  workspaceHeader?: string;
  /** It takes `reasoning: { effort }` in place of `reasoning_effort`. */
  reasoningObject?: boolean;
  /** It refuses a past tool call that carries no thought signature. */
  signsCalls?: boolean;
}

export const providers: readonly Provider[] = [
  {
    id: 'openai',
    name: 'OpenAI',
    kind: 'keyed',
    baseUrl: 'https://api.openai.com/v1',
    keyPage: 'https://platform.openai.com/api-keys',
    keyPattern: /^sk-(proj|svcacct)-/,
    suggested: /^gpt-[\d.]+-(mini|luna)$/,
    catalog: 'openai',
    wire: 'responses',
  },
  {
    id: 'anthropic',
    name: 'Anthropic',
    kind: 'keyed',
    baseUrl: 'https://api.anthropic.com/v1',
    keyPage: 'https://console.anthropic.com/settings/keys',
    keyPattern: /^sk-ant-/,
    suggested: /^claude-haiku-\d+(-\d)?$/,
    catalog: 'anthropic',
    modelsPath: 'models?limit=1000',
    wire: 'messages',
    workspaceHeader: 'anthropic-workspace-id',
  },
  {
    id: 'gemini',
    name: 'Gemini',
    kind: 'keyed',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keyPage: 'https://aistudio.google.com/apikey',
    keyPattern: /^(AIza|AQ\.)/,
    // Retired. It still answers to their names, with other models at other prices.
    withheld: /^gemini-2\.5-(pro|flash)$/,
    suggested: /^gemini-flash-latest$/,
    catalog: 'google',
    signsCalls: true,
  },
  {
    id: 'openrouter',
    name: 'OpenRouter',
    kind: 'keyed',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyPage: 'https://openrouter.ai/keys',
    keyPattern: /^sk-or-/,
    suggested: /^google\/gemini-[\d.]+-flash$/,
    catalog: 'openrouter',
    reservesOutput: true,
    cachedOnRequest: /^~?anthropic\//,
    reasoningObject: true,
  },
  {
    id: 'groq',
    name: 'Groq',
    kind: 'keyed',
    baseUrl: 'https://api.groq.com/openai/v1',
    keyPage: 'https://console.groq.com/keys',
    keyPattern: /^gsk_/,
    suggested: /gpt-oss-120b$/,
    catalog: 'groq',
  },
  {
    id: 'cerebras',
    name: 'Cerebras',
    kind: 'keyed',
    baseUrl: 'https://api.cerebras.ai/v1',
    keyPage: 'https://cloud.cerebras.ai',
    keyPattern: /^csk-/,
    suggested: /gpt-oss-120b$/,
    catalog: 'cerebras',
    modelsPath: '../public/v1/models',
  },
  {
    id: 'vercel',
    name: 'Vercel AI Gateway',
    kind: 'keyed',
    baseUrl: 'https://ai-gateway.vercel.sh/v1',
    keyPage: 'https://vercel.com/ai-gateway',
    keyPattern: /^vck_/,
    suggested: /^google\/gemini-[\d.]+-flash$/,
    catalog: 'vercel-ai-gateway',
    reasoningObject: true,
  },
  {
    id: 'zen',
    name: 'OpenCode Zen',
    kind: 'keyed',
    baseUrl: 'https://opencode.ai/zen/v1',
    keyPage: 'https://opencode.ai/zen',
    suggested: /^claude-haiku-\d+(-\d)?$/,
    catalog: 'opencode',
    extensionOnly: true,
    // Its free models are for its own client, and it serves Gemini only in Google's protocol.
    withheld: /-free$|^big-pickle|^gemini/,
    wireByModel: [
      [/^(claude|qwen.*-plus|qwen[\d.]+-flash)/, 'messages'],
      [/^(gpt|grok|muse)/, 'responses'],
    ],
  },
  {
    id: 'kilo',
    name: 'Kilo Gateway',
    kind: 'free',
    baseUrl: 'https://api.kilo.ai/api/gateway',
    extensionOnly: true,
    reasoningObject: true,
  },
  { id: 'llm7', name: 'LLM7', kind: 'free', baseUrl: 'https://api.llm7.io/v1' },
  {
    id: 'ovhcloud',
    name: 'OVHcloud',
    kind: 'free',
    baseUrl: 'https://oai.endpoints.kepler.ai.cloud.ovh.net/v1',
  },
  { id: 'ollama', name: 'Ollama', kind: 'local', baseUrl: 'http://localhost:11434/v1', wire: 'ollama' },
  { id: 'lmstudio', name: 'LM Studio', kind: 'local', baseUrl: 'http://localhost:1234/v1' },
  { id: 'llamacpp', name: 'llama.cpp', kind: 'local', baseUrl: 'http://localhost:8080/v1' },
];

/** The row for a `ModelChoice.provider`, custom endpoints included. */
export function findProvider(id: string): Provider | undefined {
  if (id === 'custom' || id.startsWith('custom:')) return { id, name: 'Custom endpoint', kind: 'custom' };
  return providers.find((provider) => provider.id === id);
}
