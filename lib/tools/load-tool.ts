import * as z from 'zod/mini';
import { parseJson } from '../base/json.ts';
import type { Message } from '../chat/transcript.ts';
import { listed } from './arguments.ts';
import { defineTool, type Tool } from './tool.ts';
import { wireName } from './wire-name.ts';

const NAME = 'tools.load';
const args = listed(z.object({ names: z._default(z.array(z.string()), []) }), {
  names: { type: 'array', items: { type: 'string' } },
});

/**
 * The wire names of the tools that the conversation has loaded, or called unseen. They are read from its
 * transcript, so they last through restarts with nothing to store.
 */
export function askedFor(messages: readonly Message[]): Set<string> {
  const calls = messages.flatMap((message) =>
    message.role === 'assistant' ? message.parts.filter((part) => part.type === 'tool') : [],
  );
  const loaded = calls.flatMap(
    (call) => (call.name === NAME && args.safeParse(parseJson(call.arguments)).data?.names) || [],
  );
  return new Set([...calls.map(({ name }) => name), ...loaded].map(wireName));
}

/** The call itself, once it is in the transcript, is what loads the tools. A wrong name gets the list. */
export function loadTool(about: string[], everything: () => Promise<Tool[]>): Tool {
  return defineTool({
    name: NAME,
    description: `List more tools (${about.join(', ')}), or load some by name.`,
    args,
    plan: async ({ names }) => {
      const tools = await everything();
      const known =
        names.length > 0 &&
        names.every((name) => tools.some((tool) => wireName(tool.name) === wireName(name)));
      const list = tools.map(({ name, description }) => `${wireName(name)}: ${description.slice(0, 100)}`);
      // The list may hold a page's descriptions of its own tools.
      const untrusted = tools.some(({ origin }) => origin);
      return {
        run: async () =>
          known
            ? { content: 'Loaded.' }
            : { content: `Load any of these by name:\n${list.join('\n')}`, untrusted },
      };
    },
  });
}
