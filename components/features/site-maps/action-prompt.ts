import type { JsonObject } from '../../../lib/base/json.ts';
import type { Prompt } from '../../../lib/chat/transcript.ts';
import { fill } from '../../strings/use-strings.ts';
import type { siteStrings } from './strings.ts';

/** The message that runs a stored action with no model. */
export function actionPrompt(action: string, input: JsonObject, strings: typeof siteStrings): Prompt {
  const entered = Object.entries(input).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  const text = [fill(strings.siteActionMessage, { name: action }), ...entered].join('\n');
  return { text, call: { name: 'actions.site', arguments: { mode: 'call', action, arguments: input } } };
}
