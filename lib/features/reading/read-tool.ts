import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import type { Tab, Tabs } from '../../base/tabs.ts';
import { defuse } from '../../base/untrusted.ts';
import { samePage } from '../../base/url.ts';
import type { ToolResult } from '../../chat/transcript.ts';
import { described, listed } from '../../tools/arguments.ts';
import { assertReadable } from '../../tools/never-read.ts';
import { defineTool, type Run, type Tool } from '../../tools/tool.ts';
import type { PageContent, Reader, ReadOptions } from './content/content.ts';
import { closestPassages, type Likeness } from './content/likeness.ts';
import { resultsIn } from './passages/citations.ts';
import type { ExcerptRequest } from './passages/excerpt.ts';
import { cost } from './passages/fit.ts';
import { framesOf } from './passages/present.ts';

const SET_ASIDE = ['comments_left_out', 'reviews_left_out'];

/** What the reading tools are handed. */
export interface Sources {
  reader: Reader;
  tabs: Tabs;
  likeness: Likeness;
}

/** Turns what was read into the call's result. */
export type Present = (content: PageContent, request: ExcerptRequest) => ToolResult;

const RANGE = {
  query: { description: 'What to look for in a long page.', type: 'string' },
  from: { description: 'Go on from a [… from=N] mark.', type: 'integer' },
};

export const rangeShape = {
  query: described(z.optional(z.string()), RANGE.query.description),
  from: described(z.optional(z.int()), RANGE.from.description),
};

export const scopeSchema = z._default(z.enum(['main', 'all']), 'main');
const args = listed(z.object({ ...rangeShape, scope: scopeSchema }), {
  ...RANGE,
  scope: { description: '"all" adds menus, sidebars and footers.', type: 'string', enum: ['main', 'all'] },
});

export function excerptRequest(run: Pick<Run, 'messages' | 'budgetTokens'>): ExcerptRequest {
  return { budgetTokens: run.budgetTokens, earlier: resultsIn(run.messages()) };
}

/** What to give the model of `content`. Where a query must choose among its passages, their meaning has a say. */
export async function requestFor(
  { likeness }: Sources,
  run: Run,
  { passages }: PageContent,
  range: Pick<ExcerptRequest, 'query' | 'from'>,
): Promise<ExcerptRequest> {
  const request = { ...excerptRequest(run), ...range };
  const { query } = range;
  if (!query?.trim() || passages.reduce((sum, passage) => sum + cost(passage), 0) <= run.budgetTokens)
    return request;
  const onProgress = (progress: number): void => run.showActivity({ kind: 'page', progress });
  const closest = await closestPassages(passages, query, (texts) =>
    likeness(query, texts, { signal: run.signal, onProgress }).finally(() => run.showActivity()),
  );
  return { ...request, closest: closest.flatMap((index) => passages[index] ?? []) };
}

/** A title alone invites a guess, so content with no text is an error that gives only the reason. */
export function assertHasText({ passages, gaps }: Pick<PageContent, 'passages' | 'gaps'>): void {
  if (passages.length) return;
  const reasons = gaps.slice(0, 3).map(({ message }) => defuse(message));
  throw new SidelongError('no_text', ['There is no text to read.', ...reasons].join(' '));
}

/** A site that is never read is not read inside another site's page either. */
async function withoutForbiddenFrames(run: Run, content: PageContent): Promise<PageContent> {
  const forbidden = new Set<string | undefined>();
  for (const origin of framesOf(content).frameOrigins ?? [])
    if (!(await run.mayRead(origin))) forbidden.add(origin);
  if (!forbidden.size) return content;
  const passages = content.passages.filter(({ frameOrigin }) => !forbidden.has(frameOrigin));
  const gap = { code: 'never_read', message: 'A frame was left out, since its site is never read.' };
  return { ...content, passages, gaps: [...content.gaps, gap] };
}

/** The main content may leave out comments and reviews, but a `query` is put to them too. */
export async function readTab(
  reader: Reader,
  run: Run,
  tab: Tab,
  { scope, query }: ReadOptions & { query?: string },
): Promise<PageContent> {
  await assertReadable(run, tab.url);
  const onProgress = (progress: number): void => run.showActivity({ kind: 'page', progress });
  const read = (options: ReadOptions): Promise<PageContent> =>
    reader.read(tab, options, { signal: run.signal, onProgress }).finally(() => run.showActivity());
  let content = await read({ scope });
  if (query && content.gaps.some(({ code }) => SET_ASIDE.includes(code)))
    content = await read({ scope: 'all' });
  // The tab may have navigated in between.
  await assertReadable(run, content.url);
  const allowed = await withoutForbiddenFrames(run, content);
  assertHasText(allowed);
  return allowed;
}

/** Scrolling through a long list may take two minutes. */
export const READ_TIMEOUT_MS = 180_000;

export const READ_ACTIVE_TAB = 'read_active_tab';

export function activeTabTool(sources: Sources, present: Present): Tool {
  return defineTool({
    name: READ_ACTIVE_TAB,
    description: 'Read the page in front of the user, in numbered passages.',
    args,
    timeoutMs: READ_TIMEOUT_MS,
    plan: async ({ scope, ...range }, run) => {
      const tab = await run.tab();
      return {
        effect: { access: 'read', tab, summary: 'Read the page' },
        run: async () => {
          const content = await readTab(sources.reader, run, tab, { scope, ...range });
          // The user may have moved on while it was read.
          if (!samePage(content.url, tab.url)) await run.tab();
          const { text, ...reading } = present(content, await requestFor(sources, run, content, range));
          return { ...reading, content: text };
        },
      };
    },
  });
}
