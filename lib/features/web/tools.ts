import * as z from 'zod/mini';
import { attempt, SidelongError } from '../../base/failure.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { httpUrl } from '../../base/url.ts';
import { assertReadable } from '../../tools/never-read.ts';
import { defineTool, type Run, type Tool, type ToolOutput } from '../../tools/tool.ts';
import { comeToRest, type Driver, going, linkAt, need } from '../acting/index.ts';
import {
  excerpt,
  excerptRequest,
  READ_TIMEOUT_MS,
  type Reader,
  rangeShape,
  readTab,
} from '../reading/index.ts';
import type { SearchEngine } from './feature.ts';

const BLANK = 'about:blank';
const RESULTS_TOKENS = 5000;
const PAGE_TOKENS = 12_000;

interface Needs {
  driver(): Promise<Driver>;
  reader: Reader;
  engine: SearchEngine;
}

interface Visit {
  url: string;
  /** Sends the new tab on from there. */
  sendOn?(tab: Tab): Promise<void>;
  /** Whether the call's yes was for the page that the tab has come to. */
  isMeant(url: string): boolean;
  scope: 'main' | 'all';
  range: { query?: string; from?: number };
  mostTokens: number;
}

/** Reads a page in a tab that stays behind the user's, and is closed afterwards. */
async function visit(
  needs: Needs,
  run: Run,
  beside: Tab,
  { url, sendOn, isMeant, scope, range, mostTokens }: Visit,
): Promise<ToolOutput> {
  const driver = await needs.driver();
  const browser = need(driver.browser, 'extension');
  const opened = await browser.open(beside, url, false);
  try {
    await browser.group(opened, beside);
    await browser.settled(opened, run.signal);
    await sendOn?.(opened);
    while ((await browser.settled(opened, run.signal)).url === BLANK);
    await comeToRest(driver, opened, [], run.signal);
    const tab = await browser.settled(opened, run.signal);
    await assertReadable(run, tab.url);
    // A redirect may lead to a site where the user is signed in.
    if (!isMeant(tab.url))
      await run.authorize({ access: 'read', tab, summary: 'Read the page that this led to' });
    const content = await readTab(needs.reader, run, tab, { scope, query: range.query });
    if (originOf(content.url) !== originOf(tab.url))
      throw new SidelongError('tab_changed', 'The page moved to another site while it was read.');
    const budgetTokens = Math.min(run.budgetTokens, mostTokens);
    const { text, ...reading } = excerpt(content, { ...excerptRequest(run), ...range, budgetTokens });
    return { ...reading, content: text };
  } finally {
    await attempt(() => browser.close(opened));
  }
}

export function webTools(needs: Needs): Tool[] {
  const { engine } = needs;
  const read = defineTool({
    name: 'web.read',
    description: 'Read a URL, or the link at a ref, without leaving the page.',
    args: z.object({
      url: z.optional(z.string().check(z.maxLength(16_000))),
      ref: z.optional(z.string()),
      ...rangeShape,
    }),
    timeoutMs: READ_TIMEOUT_MS,
    plan: async ({ url, ref, ...range }, run) => {
      const tab = await run.tab();
      const trip = going(ref ? await linkAt(await needs.driver(), tab, run, ref) : url);
      const { to, text } = trip.sends;
      await assertReadable(run, text);
      const isMeant = (now: string): boolean => originOf(now) === to;
      return {
        effect: { access: 'act', tab, summary: `Read a page of ${to} in the background`, ...trip },
        run: () =>
          visit(needs, run, tab, { url: text, isMeant, scope: 'main', range, mostTokens: PAGE_TOKENS }),
      };
    },
  });
  const search = defineTool({
    name: 'web.search',
    description: "Search the web with the browser's own search engine.",
    args: z.object({ query: z.string().check(z.trim(), z.minLength(1), z.maxLength(500)) }),
    plan: async ({ query }, run) => {
      const tab = await run.tab();
      if (!engine.isAllowed())
        throw new SidelongError(
          'capability_unavailable',
          'The user must first press “Allow web search” in Settings, under Permissions.',
        );
      const sendOn = (opened: Tab): Promise<void> => engine.search(opened, query);
      // Some engines go straight to a site for certain queries.
      const isMeant = (now: string): boolean =>
        [...(httpUrl(now)?.searchParams.values() ?? [])].includes(query);
      return {
        effect: { access: 'act', tab, summary: 'Search the web', sends: { to: 'search', text: query } },
        run: () =>
          visit(needs, run, tab, {
            url: BLANK,
            sendOn,
            isMeant,
            scope: 'all',
            range: {},
            mostTokens: RESULTS_TOKENS,
          }),
      };
    },
  });
  return [search, read];
}
