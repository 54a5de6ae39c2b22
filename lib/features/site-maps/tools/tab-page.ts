import { sleep } from '../../../base/async.ts';
import { SidelongError, toFailure } from '../../../base/failure.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { Run } from '../../../tools/tool.ts';
import { onlyLooks } from '../map/primitive-names.ts';
import type { SitePage } from '../map/site-page.ts';
import type { SiteAccess } from './site-access.ts';

const PAGE_LOAD_RETRIES = 5;
const PAGE_LOAD_PAUSE_MS = 200;

/** A tab as a stored action sees it. */
export function tabPage(tab: Tab, access: SiteAccess, run: Run): SitePage {
  const { signal } = run;
  let opened: Tab | undefined;
  const callStep = (name: string, args: unknown): Promise<unknown> => run.call(name, args, opened);
  const current = async (): Promise<Tab> => (opened && (await run.tabNow(opened.id))) ?? run.tab();
  // The executor checks each step. What is read here was allowed only for the origin where the call began.
  const sameSite = (url: string): string => {
    if (originOf(url) === originOf(tab.url)) return url;
    throw new SidelongError('tab_changed', `The tab has left ${originOf(tab.url)}.`);
  };

  /** A look that a page load cut off is repeated on the new page. A click never is. */
  async function acrossLoads<T>(look: () => Promise<T>): Promise<T> {
    for (let retries = PAGE_LOAD_RETRIES; ; retries--) {
      try {
        return await look();
      } catch (error) {
        if (!retries || toFailure(error).code !== 'page_navigated') throw error;
        await sleep(PAGE_LOAD_PAUSE_MS, signal);
      }
    }
  }

  return {
    tabId: tab.id,
    signal,
    endsAtPageLoad: access.endsAtPageLoad,
    url: async () => sameSite((await current()).url),
    moveTo: async (tabId) => {
      opened = tabId === undefined ? undefined : await run.tabNow(tabId);
      if (opened) sameSite(opened.url);
      else if (tabId !== undefined)
        throw new SidelongError('tab_closed', 'The tab that the page opened has closed.');
      else await run.workIn(tab.id);
    },
    call: (primitive, args) =>
      onlyLooks(primitive) ? acrossLoads(() => callStep(primitive, args)) : callStep(primitive, args),
    extract: async (extractors) => {
      const extraction = await acrossLoads(() => access.extract(opened ?? tab, extractors));
      sameSite(extraction.url);
      return extraction;
    },
  };
}
