import type { ModelAccess, ModelChoice } from './choice.ts';
import { resolveEndpoint } from './endpoint.ts';
import { explainFault } from './explain-fault.ts';
import { Fault } from './fault.ts';
import type { Model, ModelEvent } from './model.ts';
import { repairHistory } from './repair-history.ts';

/** The model behind a choice. It throws a `ModelError` if the choice itself is not valid. */
export async function openModel(choice: ModelChoice, access: ModelAccess): Promise<Model> {
  const endpoint = resolveEndpoint(choice, access);
  const adapter = await import('./adapters/chat.ts');
  const info = {
    provider: choice.provider,
    id: choice.id,
    name: choice.id,
    contextTokens: choice.contextTokens ?? 32_768,
  };
  return {
    info,
    async *stream(asked, signal): AsyncGenerator<ModelEvent> {
      const request = { ...asked, messages: repairHistory(asked.messages) };
      try {
        yield* adapter.stream({
          endpoint,
          info,
          thinking: choice.thinking,
          refused: new Set(),
          request,
          signal,
        });
      } catch (error) {
        throw error instanceof Fault ? explainFault(error, endpoint, info.id) : error;
      }
    },
  };
}
