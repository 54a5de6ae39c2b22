import type { ModelChoice } from '../../store/model-choice.ts';
import type { Model, ModelAccess } from '../model.ts';
import type { WllamaEngine } from '../on-device/wllama-model.ts';

/** A model on a server or in the browser. Only the code for that kind is loaded. */
export async function openAnyModel(
  choice: ModelChoice,
  access: ModelAccess,
  wllama: () => Promise<WllamaEngine>,
): Promise<Model> {
  if (choice.provider === 'chrome') return (await import('../on-device/built-in.ts')).openBuiltIn(choice);
  if (choice.provider === 'wllama')
    return (await import('../on-device/wllama-model.ts')).openWllama(choice, wllama);
  return (await import('./open-model.ts')).openModel(choice, access);
}
