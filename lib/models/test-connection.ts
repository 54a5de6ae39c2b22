import { toFailure } from '../common/failure.ts';
import type { ModelAccess, ModelChoice } from './choice.ts';
import { openModel } from './open-model.ts';

export interface ConnectionReport {
  ok: boolean;
  message: string;
}

/** Asks the model for one word. It throws only when `signal` aborts. */
export async function testConnection(
  choice: ModelChoice,
  access: ModelAccess,
  signal: AbortSignal,
): Promise<ConnectionReport> {
  try {
    const model = await openModel(choice, access);
    const messages = [{ role: 'user' as const, text: 'Say OK.' }];
    for await (const event of model.stream(
      { system: '', messages, tools: [], maxOutputTokens: 16 },
      signal,
    )) {
      if (event.type !== 'waiting') break;
    }
    return { ok: true, message: `Connected. ${model.info.name} answered.` };
  } catch (error) {
    signal.throwIfAborted();
    return { ok: false, message: toFailure(error).message };
  }
}
