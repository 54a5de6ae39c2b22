import { assertReadable } from '../../agent/reading/never-read.ts';
import { sleep } from '../../common/async.ts';
import { SidelongError, toFailure } from '../../common/failure.ts';
import type { Tab } from '../../page/pages.ts';
import type { Host } from '../../session/host.ts';
import { originOf } from '../../tools/origin.ts';
import type { CallStep } from '../../tools/tool.ts';
import { onlyLooks } from '../map/primitive-names.ts';
import type { SitePage } from '../site-page.ts';
import type { SiteAccess } from './site-access.ts';

const PAGE_LOAD_RETRIES = 5;
const PAGE_LOAD_PAUSE_MS = 200;

interface Reach {
  access: SiteAccess;
  host: Host;
  signal: AbortSignal;
  callStep: CallStep;
}

/** A tab as a stored action sees it. */
export function tabPage(tab: Tab, { access, host, signal, callStep }: Reach): SitePage {
  // The executor checks each step. What is read here was allowed only for the origin where the call began.
  const sameSite = (url: string): string => {
    if (originOf(url) === originOf(tab.url)) return url;
    throw new SidelongError('page_changed', `The tab has left ${originOf(tab.url)}.`);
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
    url: async () => {
      const now = (await host.platform.pages.list()).find(({ id }) => id === tab.id);
      if (!now) throw new SidelongError('tab_closed', 'The tab is closed.');
      return sameSite(now.url);
    },
    call: (primitive, args) =>
      onlyLooks(primitive) ? acrossLoads(() => callStep(primitive, args)) : callStep(primitive, args),
    extract: async (extractors) => {
      await assertReadable(host, tab.url);
      const extraction = await acrossLoads(() => access.extract(tab, extractors));
      sameSite(extraction.url);
      return extraction;
    },
  };
}
