import type { CatalogModel } from './catalog/catalog-model.ts';
import { cleanKey } from './endpoint.ts';
import { ModelError } from './model.ts';
import { findProvider } from './providers.ts';

/** What setting a provider up needs. It is kept apart from the provider table, which every request loads. */
interface Guide {
  keyPage: string;
  keyPattern?: RegExp;
  /** A family that is quick, cheap and good with tools. Its newest member is offered first. */
  suggested: RegExp;
}

export const guides: Partial<Record<string, Guide>> = {
  openai: {
    keyPage: 'https://platform.openai.com/api-keys',
    keyPattern: /^sk-(proj|svcacct)-/,
    suggested: /^gpt-[\d.]+-(mini|luna)$/,
  },
  anthropic: {
    keyPage: 'https://console.anthropic.com/settings/keys',
    keyPattern: /^sk-ant-/,
    suggested: /^claude-haiku-\d+(-\d)?$/,
  },
  gemini: {
    keyPage: 'https://aistudio.google.com/apikey',
    keyPattern: /^AIza/,
    suggested: /^gemini-flash-latest$/,
  },
  openrouter: {
    keyPage: 'https://openrouter.ai/keys',
    keyPattern: /^sk-or-/,
    suggested: /^google\/gemini-[\d.]+-flash$/,
  },
  groq: { keyPage: 'https://console.groq.com/keys', keyPattern: /^gsk_/, suggested: /gpt-oss-120b$/ },
  cerebras: { keyPage: 'https://cloud.cerebras.ai', keyPattern: /^csk-/, suggested: /gpt-oss-120b$/ },
  vercel: {
    keyPage: 'https://vercel.com/ai-gateway',
    keyPattern: /^vck_/,
    suggested: /^google\/gemini-[\d.]+-flash$/,
  },
  zen: { keyPage: 'https://opencode.ai/zen', suggested: /^claude-haiku-\d+(-\d)?$/ },
};

/** The provider whose keys begin as this one does. A plain `sk-` could be anyone's, so it is not guessed at. */
export function providerOfKey(key: string): string | undefined {
  return Object.keys(guides).find((id) => guides[id]?.keyPattern?.test(cleanKey(key)));
}

/** A key pasted into the wrong provider's form must not reach that provider. A custom endpoint may be anyone's proxy. */
export function assertOwnKey(provider: string, key: string): void {
  const owner = findProvider(providerOfKey(key) ?? '');
  const receiver = findProvider(provider);
  if (!owner || owner === receiver || (receiver?.kind !== 'keyed' && receiver?.kind !== 'free')) return;
  throw new ModelError(
    'model_auth',
    `This is a key for ${owner.name}, so it was not sent to ${receiver.name}.`,
  );
}

export function suggestModel(provider: string, models: CatalogModel[]): CatalogModel | undefined {
  const version = ({ id }: CatalogModel): number =>
    Number(/\d+([.-]\d)?/.exec(id)?.[0].replace('-', '.') ?? 0);
  const family = models.filter(({ id }) => guides[provider]?.suggested.test(id));
  return family.sort((a, b) => version(b) - version(a))[0] ?? models.find(({ tools }) => tools) ?? models[0];
}

export function isOnThisComputer({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}
