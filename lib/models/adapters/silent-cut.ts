import { ollamaLoadedTokens } from '../catalog/local-facts.ts';
import { ModelError } from '../model.ts';
import { promptTokens } from '../prompt-tokens.ts';
import type { ModelCall } from './adapter.ts';

const PROBE_MS = 1500;

/**
 * Ollama's `/v1` answers a prompt that does not fit by dropping messages or text, and says so only in its
 * log. This throws the overflow that other servers would have, once a suspect token count is confirmed.
 */
export async function refuseCutPrompt(
  { endpoint, info, request }: ModelCall,
  counted: number,
): Promise<void> {
  const sent = promptTokens(request);
  const loaded = await ollamaLoadedTokens(endpoint, info.id, AbortSignal.timeout(PROBE_MS));
  // Behind a proxy that hides Ollama's own API, a count of exactly a usual size is the only sign.
  const cut = loaded
    ? counted >= loaded || sent > loaded
    : Number.isInteger(Math.log2(counted)) && counted >= 2048 && sent > counted;
  if (!cut) return;
  const limit = loaded ?? counted;
  const error = new ModelError(
    'model_context_overflow',
    `${endpoint.name} cut the prompt to ${limit} tokens, so the model did not see all of it. Start a new chat, or raise OLLAMA_CONTEXT_LENGTH.`,
  );
  error.contextTokens = limit;
  throw error;
}
