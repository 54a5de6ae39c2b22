import * as z from 'zod/mini';
import { type PlannedCall, parseArguments, type Tool } from './tool.ts';
import { wireName } from './wire-name.ts';

const loadSchema = z.object({ names: z._default(z.array(z.string()), []) });

/** The call itself, once it is in the transcript, is what loads the tools. A wrong name gets the list. */
export function planLoad(args: unknown, tools: Tool[]): PlannedCall {
  const names = parseArguments(loadSchema, args).names.map(wireName);
  const known = names.length > 0 && names.every((name) => tools.some((tool) => wireName(tool.name) === name));
  const list = tools.map(({ name, description }) => `${wireName(name)}: ${description.slice(0, 100)}`);
  // The list may hold a page's descriptions of its own tools.
  const untrusted = tools.some(({ origin }) => origin);
  return {
    run: async () =>
      known ? { text: 'Loaded.' } : { text: `Load any of these by name:\n${list.join('\n')}`, untrusted },
  };
}
