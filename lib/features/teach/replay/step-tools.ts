import * as z from 'zod/mini';
import { attempt, SidelongError } from '../../../base/failure.ts';
import { newId } from '../../../base/id.ts';
import { originOf } from '../../../base/site.ts';
import { httpUrl } from '../../../base/url.ts';
import { defineTool, type PlannedCall, type Run } from '../../../tools/tool.ts';
import type { ReplayNeeds } from './needs.ts';

const ITEMS_IN_A_WRITE = 500;

const keepSchema = z.object({
  action: z.string(),
  items: z.array(z.record(z.string(), z.string())),
  incomplete: z.optional(z.string()),
});

type Item = Record<string, string>;

/** A model that guessed the name must not be able to put words in Sidelong's own cards. */
function assertStep({ isStep }: Run): void {
  if (!isStep) throw new SidelongError('unknown_tool', 'Only a taught action can call this.');
}

export const pauseTool = defineTool({
  name: 'teach.pause',
  description: 'Wait while the user fills a password or card field.',
  args: z.object({ field: z.string() }),
  hidden: true,
  async plan({ field }, run, _: ReplayNeeds): Promise<PlannedCall> {
    assertStep(run);
    return {
      run: async () => {
        const { choice } = await run.ask({ kind: 'pause', field: field.slice(0, 80) });
        if (choice === 'no') throw new SidelongError('denied', 'The user ended the action at its pause.');
        return { content: 'The user has filled the field.', details: { filled: true } };
      },
    };
  },
});

/** An index knows items by their address, so one with no link gets its page's and its own first text. */
function addressed(item: Item, page: string): Item {
  const [title = ''] = Object.values(item);
  return {
    title,
    ...item,
    url: httpUrl(item.url ?? '')?.href ?? `${page.split('#')[0]}#:~:text=${encodeURIComponent(title)}`,
  };
}

async function remember(callStep: Run['call'], surface: string, items: Item[], page: string): Promise<void> {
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

export const keepTool = defineTool({
  name: 'teach.keep',
  description: "Show collected items as a table, and save them in the site's memory.",
  args: keepSchema,
  hidden: true,
  async plan({ action, items, incomplete }, run, { sheets, changeCards }: ReplayNeeds): Promise<PlannedCall> {
    assertStep(run);
    const tab = await run.tab();
    return {
      run: async () => {
        const columns = Object.keys(items[0] ?? {});
        const rows = items.map((item) => columns.map((column) => item[column] ?? ''));
        const sheet = {
          id: newId(),
          origin: originOf(tab.url),
          name: action,
          action,
          columns,
          rows,
          incomplete,
        };
        await sheets.add(sheet, run.private ? run.conversationId : undefined);
        await changeCards(tab, () => ({ sheet: sheet.id }));
        // A widget and a private chat have no memory, and it refuses secrets. The table stands all the same.
        const saved = await attempt(() => remember(run.call, action, items, tab.url));
        const value = saved.ok
          ? 'In the table and in site memory.'
          : `In the table only. ${saved.failure.message}`;
        return { content: value, details: { kept: value, sheet: sheet.id }, sheet: sheet.id };
      },
    };
  },
});
