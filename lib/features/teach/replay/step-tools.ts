import * as z from 'zod/mini';
import { attempt, SidelongError } from '../../../base/failure.ts';
import { httpUrl } from '../../../base/url.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import {
  type CallStep,
  type PlannedCall,
  parseArguments,
  type Tool,
  type ToolContext,
} from '../../../tools/tool.ts';
import { changeDesk } from './cards.ts';

const ITEMS_IN_A_WRITE = 500;

const pauseSchema = z.object({ field: z.string() });
const keepSchema = z.object({
  action: z.string(),
  items: z.array(z.record(z.string(), z.string())),
  incomplete: z.optional(z.string()),
});

type Item = Record<string, string>;

/** A model that guessed the name must not be able to put words in Sidelong's own cards. */
function assertStep({ isStep }: ToolContext): void {
  if (!isStep) throw new SidelongError('unknown_tool', 'Only a taught action can call this.');
}

export const pauseTool: Tool = {
  name: 'teach.pause',
  description: 'Wait while the user fills a password or card field.',
  parameters: { type: 'object' },
  async plan(args, context): Promise<PlannedCall> {
    assertStep(context);
    const { field } = parseArguments(pauseSchema, args);
    return {
      pauseAt: field.slice(0, 80),
      run: async () => ({ text: 'The user has filled the field.', value: { filled: true } }),
    };
  },
};

/** An index knows items by their address, so one with no link gets its page's and its own first text. */
function addressed(item: Item, page: string): Item {
  const [title = ''] = Object.values(item);
  return {
    title,
    ...item,
    url: httpUrl(item.url ?? '')?.href ?? `${page.split('#')[0]}#:~:text=${encodeURIComponent(title)}`,
  };
}

async function remember(callStep: CallStep, surface: string, items: Item[], page: string): Promise<void> {
  for (let at = 0; at < items.length; at += ITEMS_IN_A_WRITE) {
    const some = items.slice(at, at + ITEMS_IN_A_WRITE);
    await callStep('storage.remember', { kind: 'observation', surface, items: some });
    await callStep('storage.remember', {
      kind: 'items',
      surface,
      items: some.map((item) => addressed(item, page)),
    });
  }
}

export const keepTool: Tool = {
  name: 'teach.keep',
  description: "Show collected items as a table, and save them in the site's memory.",
  parameters: { type: 'object' },
  async plan(args, context): Promise<PlannedCall> {
    assertStep(context);
    const { action, items, incomplete } = parseArguments(keepSchema, args);
    const tab = await targetTab(context);
    return {
      run: async (_, callStep) => {
        const columns = Object.keys(items[0] ?? {});
        const rows = items.map((item) => columns.map((column) => item[column] ?? ''));
        await changeDesk(context.host, tab, () => ({ sheet: { action, columns, rows, incomplete } }));
        // A widget and a private chat have no memory, and it refuses secrets. The table stands all the same.
        const saved = await attempt(() => remember(callStep, action, items, tab.url));
        const value = saved.ok
          ? 'In the table and in site memory.'
          : `In the table only. ${saved.failure.message}`;
        return { text: value, value };
      },
    };
  },
};
