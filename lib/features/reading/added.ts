import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import { samePage } from '../../base/url.ts';
import type { UserMessage } from '../../chat/transcript.ts';
import type { Host } from '../../host/host.ts';
import type { Thread } from '../../host/thread.ts';
import { assertReadable } from '../../tools/never-read.ts';
import { parseArguments, type Tool } from '../../tools/tool.ts';
import type { PageContent } from './content/content.ts';
import { excerpt } from './passages/excerpt.ts';
import { excerptRequest, type Present, rangeParameters, rangeShape, readTab } from './read-tool.ts';

const argumentsSchema = z.object({ ...rangeShape, id: z.string() });

/** A selection, a tab or a PDF that the user added to a prompt. */
export interface Added {
  /** Such as `tab-2`: its kind, and its place among all that the conversation has added. */
  id: string;
  kind: 'selection' | 'tab' | 'file';
  promptId: string;
  read(host: Host, query?: string): Promise<PageContent>;
}

/** The user named a page, not whatever its tab shows later. */
async function readNamedTab(
  host: Host,
  { id, url }: Pick<Tab, 'id' | 'url'>,
  query?: string,
): Promise<PageContent> {
  const tab = (await host.platform.pages.list()).find((it) => it.id === id && samePage(it.url, url));
  const content = tab && (await readTab(host, tab, { scope: 'main', query }));
  if (content && samePage(content.url, url)) return content;
  throw new SidelongError('tab_gone', 'A tab that was added is closed, or has moved on to another page.');
}

async function readSelection(host: Host, { page, selection = '' }: UserMessage): Promise<PageContent> {
  await assertReadable(host, page.url);
  const lines = selection.split(/\n\s*\n/).filter((line) => line.trim());
  const passages = lines.map((markdown) => ({ markdown }));
  return { title: `Selection in ${page.title}`, url: page.url, passages, gaps: [] };
}

export function addedTo({ state }: Thread): Added[] {
  const added: Added[] = [];
  for (const prompt of state.conversation.messages) {
    if (prompt.role !== 'user') continue;
    const add = (kind: Added['kind'], read: Added['read']): number =>
      added.push({ id: `${kind}-${added.length + 1}`, kind, promptId: prompt.id, read });
    if (prompt.selection) add('selection', (host) => readSelection(host, prompt));
    for (const tab of prompt.tabs ?? []) add('tab', (host, query) => readNamedTab(host, tab, query));
    for (const document of prompt.documents ?? []) {
      add('file', async () => ({ ...document, url: `attachment:${document.title}` }));
    }
  }
  return added;
}

/** It takes an id and never a tab or an address, so a model can reach only what the user named. */
export function addedTool(present: Present, ids?: string[]): Tool {
  return {
    name: 'read_added',
    description: 'Read more of a tab, a file or a selection that the user added to the conversation.',
    parameters: {
      type: 'object',
      properties: {
        id: { type: 'string', enum: ids, description: 'Numbered in the order of adding.' },
        ...rangeParameters,
      },
      required: ['id'],
    },
    plan: async (args, context) => {
      const { id, ...range } = parseArguments(argumentsSchema, args);
      const all = addedTo(context.thread);
      const added = all.find((it) => it.id === id);
      if (!added) {
        throw new SidelongError(
          'invalid_input',
          `The user added only: ${all.map((it) => it.id).join(', ')}.`,
        );
      }
      return {
        run: async () => {
          const result = present(await added.read(context.host, range.query), {
            ...excerptRequest(context),
            ...range,
          });
          return {
            ...result,
            text: `${result.text} The user added this ${added.kind}, whose id is "${id}".`,
          };
        },
      };
    },
  };
}

/** `read_added`, in a conversation that has something for it to read. */
export function addedTools(thread: Thread): Tool[] {
  const ids = addedTo(thread).map(({ id }) => id);
  return ids.length ? [addedTool(excerpt, ids)] : [];
}
