import * as z from 'zod/mini';
import type { Thread } from '../../session/thread.ts';
import type { ToolResult } from '../../session/transcript.ts';
import { parseArguments, type Tool } from '../../tools/tool.ts';
import { excerpt } from './excerpt.ts';

const argumentsSchema = z.object({
  query: z.optional(z.string()),
  from: z.optional(z.number()),
  scope: z._default(z.enum(['main', 'all']), 'main'),
});

export function earlierResults({ state }: Thread): ToolResult[] {
  return state.conversation.messages
    .flatMap((message) => (message.role === 'assistant' ? message.parts : []))
    .flatMap((part) => (part.type === 'tool' && part.result) || []);
}

export const readActiveTab: Tool = {
  name: 'read_active_tab',
  description: 'Read the page in front of the user: its title, URL and text, in numbered passages.',
  parameters: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'For a long page: get the passages that best match this.' },
      from: { type: 'integer', description: 'For a long page: go on from the N of a [… from=N] mark.' },
      scope: {
        type: 'string',
        enum: ['main', 'all'],
        description: '"all" adds menus, sidebars and footers.',
      },
    },
  },
  plan: async (args, { host, thread, tab, budgetTokens }) => {
    const { query, from, scope } = parseArguments(argumentsSchema, args);
    const { pages } = host.platform;
    const front = await pages.front(tab.windowId);
    return {
      run: async () =>
        excerpt(await pages.read(front, { scope }), {
          budgetTokens,
          query,
          from,
          earlier: earlierResults(thread),
        }),
    };
  },
};
