import * as z from 'zod/mini';
import type { CatalogModel } from '../catalog-model.ts';
import { type Endpoint, serverRoot } from '../endpoint.ts';
import { lenient, maybeFlag, maybeNumber, maybeText } from '../lenient.ts';

/** What Ollama loads a model with unless it is told otherwise or has a large GPU. */
const OLLAMA_DEFAULT_TOKENS = 4096;
/** Room for a long page and the tools, at a cost in memory that a laptop can bear. */
const OLLAMA_WANTED_TOKENS = 16_384;

type FactFinder = (endpoint: Endpoint, id: string, signal: AbortSignal) => Promise<Partial<CatalogModel>>;

async function ask<T extends z.ZodMiniType>(
  endpoint: Endpoint,
  path: string,
  schema: T,
  init: RequestInit,
): Promise<z.output<T> | undefined> {
  try {
    const response = await endpoint.fetch(serverRoot(endpoint) + path, init);
    return response.ok ? schema.parse(await response.json()) : undefined;
  } catch {
    return undefined;
  }
}

const runningSchema = z.object({
  models: z.array(z.object({ name: z.string(), context_length: maybeNumber })),
});
const shownSchema = z.object({
  capabilities: lenient(z.array(z.string())),
  parameters: maybeText,
  model_info: lenient(z.looseObject({})),
});

export async function ollamaLoadedTokens(
  endpoint: Endpoint,
  id: string,
  signal: AbortSignal,
): Promise<number | undefined> {
  const running = await ask(endpoint, '/api/ps', runningSchema, { signal });
  return (
    running?.models.find(({ name }) => name === id || name === `${id}:latest`)?.context_length || undefined
  );
}

const ollama: FactFinder = async (endpoint, id, signal) => {
  const [loaded, shown] = await Promise.all([
    ollamaLoadedTokens(endpoint, id, signal),
    ask(endpoint, '/api/show', shownSchema, { method: 'POST', body: JSON.stringify({ model: id }), signal }),
  ]);
  const facts = shown?.model_info ?? {};
  const trained = Number(facts[`${facts['general.architecture']}.context_length`]) || Infinity;
  const configured = Number(/^num_ctx\s+(\d+)/m.exec(shown?.parameters ?? '')?.[1]) || undefined;
  // Only Ollama's own API lets a request choose the size.
  const size =
    endpoint.wire === 'ollama'
      ? (configured ?? Math.max(loaded ?? 0, OLLAMA_WANTED_TOKENS))
      : (configured ?? loaded ?? OLLAMA_DEFAULT_TOKENS);
  return {
    contextTokens: Math.min(size, trained),
    tools: shown?.capabilities?.includes('tools'),
    vision: shown?.capabilities?.includes('vision'),
    thinking: shown?.capabilities?.includes('thinking'),
  };
};

const studioSchema = z.object({
  models: z.array(
    z.object({
      key: z.string(),
      loaded_instances: z.array(
        z.object({ id: maybeText, config: z.object({ context_length: maybeNumber }) }),
      ),
      capabilities: lenient(z.object({ vision: maybeFlag, trained_for_tool_use: maybeFlag })),
    }),
  ),
});

const lmstudio: FactFinder = async (endpoint, id, signal) => {
  const listed = await ask(endpoint, '/api/v1/models', studioSchema, { signal });
  const model = listed?.models.find(
    (other) => other.key === id || other.loaded_instances.some((loaded) => loaded.id === id),
  );
  return {
    contextTokens: model?.loaded_instances[0]?.config.context_length,
    tools: model?.capabilities?.trained_for_tool_use,
    vision: model?.capabilities?.vision,
  };
};

const propsSchema = z.object({
  chat_template_caps: lenient(z.object({ supports_tools: maybeFlag })),
  modalities: lenient(z.object({ vision: maybeFlag })),
});

const llamacpp: FactFinder = async (endpoint, _id, signal) => {
  const props = await ask(endpoint, '/props', propsSchema, { signal });
  return { tools: props?.chat_template_caps?.supports_tools, vision: props?.modalities?.vision };
};

/** None of them rejects: a server that does not answer adds no facts. */
export const localFacts = { ollama, lmstudio, llamacpp };
