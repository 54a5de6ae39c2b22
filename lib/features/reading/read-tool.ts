import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import { defuse } from '../../base/untrusted.ts';
import type { ToolResult } from '../../chat/transcript.ts';
import type { Host } from '../../host/host.ts';
import { assertReadable, withoutForbiddenFrames } from '../../tools/never-read.ts';
import { targetTab } from '../../tools/target-tab.ts';
import { parseArguments, type Tool, type ToolContext } from '../../tools/tool.ts';
import type { PageContent, ReadOptions } from './content/content.ts';
import { resultsIn } from './passages/citations.ts';
import { type ExcerptRequest, excerpt } from './passages/excerpt.ts';

const SET_ASIDE = ['comments_left_out', 'reviews_left_out'];

/** Turns what was read into the call's result. */
export type Present = (content: PageContent, request: ExcerptRequest) => ToolResult;

export const rangeShape = { query: z.optional(z.string()), from: z.optional(z.number()) };

export const rangeParameters = {
  query: { type: 'string', description: 'For a long page: get the passages that best match this.' },
  from: { type: 'integer', description: 'For a long page: go on from the N of a [… from=N] mark.' },
};

const argumentsSchema = z.object({ ...rangeShape, scope: z._default(z.enum(['main', 'all']), 'main') });

export function excerptRequest({ thread, budgetTokens }: ToolContext): ExcerptRequest {
  return { budgetTokens, earlier: resultsIn(thread.state.conversation.messages) };
}

/** A title alone invites a guess, so content with no text is an error that gives only the reason. */
export function assertHasText({ passages, gaps }: Pick<PageContent, 'passages' | 'gaps'>): void {
  if (passages.length) return;
  const reasons = gaps.slice(0, 3).map(({ message }) => defuse(message));
  throw new SidelongError('no_text', ['There is no text to read.', ...reasons].join(' '));
}

/** The main content may leave out comments and reviews, but a `query` is put to them too. */
export async function readTab(
  host: Host,
  tab: Tab,
  { scope, query }: ReadOptions & { query?: string },
): Promise<PageContent> {
  const { pages } = host.platform;
  await assertReadable(host, tab.url);
  let content = await pages.read(tab, { scope });
  if (query && content.gaps.some(({ code }) => SET_ASIDE.includes(code))) {
    content = await pages.read(tab, { scope: 'all' });
  }
  // The tab may have navigated in between.
  await assertReadable(host, content.url);
  const allowed = await withoutForbiddenFrames(host, content);
  assertHasText(allowed);
  return allowed;
}

export function activeTabTool(present: Present, chooseTab = targetTab): Tool {
  return {
    name: 'read_active_tab',
    description: 'Read the page in front of the user: its title, URL and text, in numbered passages.',
    parameters: {
      type: 'object',
      properties: {
        ...rangeParameters,
        scope: {
          type: 'string',
          enum: ['main', 'all'],
          description: '"all" adds menus, sidebars and footers.',
        },
      },
    },
    plan: async (args, context) => {
      const { scope, ...range } = parseArguments(argumentsSchema, args);
      const tab = await chooseTab(context);
      return {
        effect: { access: 'read', tab, summary: 'Read the page' },
        run: async () =>
          present(await readTab(context.host, tab, { scope, ...range }), {
            ...excerptRequest(context),
            ...range,
          }),
      };
    },
  };
}

export const readActiveTab = activeTabTool(excerpt);
