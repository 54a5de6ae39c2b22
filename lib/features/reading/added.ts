import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import { samePage } from '../../base/url.ts';
import type { Message, UserMessage } from '../../chat/transcript.ts';
import { assertReadable } from '../../tools/never-read.ts';
import { defineTool, type Run, type Tool } from '../../tools/tool.ts';
import type { PageContent } from './content/content.ts';
import { excerpt } from './passages/excerpt.ts';
import {
  activeTabTool,
  type Present,
  READ_TIMEOUT_MS,
  rangeShape,
  readTab,
  requestFor,
  type Sources,
} from './read-tool.ts';

/** A selection, a tab or a document that the user added to a prompt. */
export interface Added {
  /** Such as `tab-2`: its kind, and its place among all that the conversation has added. */
  id: string;
  kind: 'selection' | 'tab' | 'file';
  promptId: string;
  read(sources: Sources, run: Run, query?: string): Promise<PageContent>;
}

/** The user named a page, not whatever its tab shows later. */
async function readNamedTab(
  { reader, tabs }: Sources,
  run: Run,
  { id, url }: Pick<Tab, 'id' | 'url'>,
  query?: string,
): Promise<PageContent> {
  const tab = await tabs.get(id);
  const content =
    tab && samePage(tab.url, url) && (await readTab(reader, run, tab, { scope: 'main', query }));
  if (content && samePage(content.url, url)) return content;
  throw new SidelongError('tab_gone', 'A tab that was added is closed, or has moved on to another page.');
}

async function readSelection(run: Run, { page, selection = '' }: UserMessage): Promise<PageContent> {
  await assertReadable(run, page.url);
  const lines = selection.split(/\n\s*\n/).filter((line) => line.trim());
  const passages = lines.map((markdown) => ({ markdown }));
  return { title: `Selection in ${page.title}`, url: page.url, passages, gaps: [] };
}

export function addedTo(messages: readonly Message[]): Added[] {
  const added: Added[] = [];
  for (const prompt of messages) {
    if (prompt.role !== 'user') continue;
    const add = (kind: Added['kind'], read: Added['read']): number =>
      added.push({ id: `${kind}-${added.length + 1}`, kind, promptId: prompt.id, read });
    if (prompt.selection) add('selection', (_, run) => readSelection(run, prompt));
    for (const tab of prompt.tabs ?? [])
      add('tab', (sources, run, query) => readNamedTab(sources, run, tab, query));
    for (const document of prompt.documents ?? []) {
      add('file', async () => ({ ...document, url: `attachment:${document.title}` }));
    }
  }
  return added;
}

/** It takes an id and never a tab or an address, so a model can reach only what the user named. */
export function addedTool(sources: Sources, present: Present, ids: string[] = []): Tool {
  return defineTool({
    name: 'read_added',
    description: 'Read more of a tab, a file or a selection that the user added to the conversation.',
    args: z.object({
      id: z.string().check(z.meta({ enum: ids, description: 'Numbered in the order of adding.' })),
      ...rangeShape,
    }),
    timeoutMs: READ_TIMEOUT_MS,
    plan: async ({ id, ...range }, run) => {
      const all = addedTo(run.messages());
      const added = all.find((it) => it.id === id);
      if (!added) {
        throw new SidelongError(
          'invalid_input',
          `The user added only: ${all.map((it) => it.id).join(', ')}.`,
        );
      }
      return {
        run: async () => {
          const content = await added.read(sources, run, range.query);
          const { text, ...reading } = present(content, await requestFor(sources, run, content, range));
          return { ...reading, content: `${text} The user added this ${added.kind}, whose id is "${id}".` };
        },
      };
    },
  });
}

/** `read_added` joins in a conversation that has something for it to read. */
export function readingTools(sources: Sources, run: Run): Tool[] {
  const ids = addedTo(run.messages()).map(({ id }) => id);
  return [activeTabTool(sources, excerpt), ...(ids.length ? [addedTool(sources, excerpt, ids)] : [])];
}
