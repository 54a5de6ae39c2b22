import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { rare } from '../../../base/rare.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import { httpUrl } from '../../../base/url.ts';
import { consequenceOfUrl } from '../../../page/consequence.ts';
import type { Delivery, Effect } from '../../../tools/effect.ts';
import { assertReadable } from '../../../tools/never-read.ts';
import { output, type Run, type ToolOutput } from '../../../tools/tool.ts';
import type { Value } from '../primitives/protocol.ts';
import { comeToRest } from './attempt-action.ts';
import { actingTool, need } from './define.ts';
import type { Driver } from './driver.ts';
import { memoryOf } from './memory.ts';
import { isPlainAddress } from './plain-address.ts';
import { report } from './report.ts';

const address = z.string().check(z.maxLength(16_000));

const tabInUse = (run: Run): Promise<Tab | undefined> => run.tab().catch(() => undefined);

/** The agent knows of no other tabs. */
async function knownTabs(run: Run): Promise<Tab[]> {
  const own = await tabInUse(run);
  const others = (await run.allowedTabs()).filter(({ id }) => id !== own?.id);
  return own ? [own, ...others] : others;
}

export async function tabNamed(id: number | undefined, run: Run): Promise<Tab> {
  const tab = id === undefined ? await run.tab() : (await knownTabs(run)).find((each) => each.id === id);
  if (tab) return tab;
  throw new SidelongError('tab_closed', `Tab ${id} is not open, or the user has not allowed it.`);
}

export function going(
  url: string | undefined,
): Pick<Effect, 'consequential' | 'consequence'> & { sends: Delivery } {
  const parsed = httpUrl(url ?? '');
  if (!parsed) throw new SidelongError('invalid_input', 'Give an absolute http or https URL.');
  const consequence = consequenceOfUrl(parsed);
  return {
    sends: { to: parsed.origin, text: parsed.href },
    consequential: consequence !== undefined,
    consequence,
  };
}

export const runtimeId = (tabId: number): string => `tab-${tabId}`;

export function describeTab({ id, url, title }: Tab): Value {
  return { tab_id: id, runtime_id: runtimeId(id), url, title, host: httpUrl(url)?.host ?? '' };
}

/** A model is also shown the page that the tab has come to. */
async function arrival(
  driver: Driver,
  tab: Tab,
  run: Run,
  details: Value,
  more?: ToolOutput,
): Promise<ToolOutput> {
  const memory = memoryOf(run);
  if (!memory) return output(details, more);
  await comeToRest(driver, tab, [], run.signal);
  const now = (await run.tabNow(tab.id)) ?? tab;
  return report(driver, now, run, memory, {
    notes: [JSON.stringify({ ...details, tab: details.tab && tab.url, runtime_id: undefined })],
    details,
  });
}

export const browserTools = [
  actingTool({
    justify: 'in-chat',
    name: 'browser.navigate',
    description: 'Go to a URL.',
    args: z.object({
      url: z.optional(address),
      reload: rare(z.optional(z.boolean())),
      tab_id: rare(z.optional(z.number())),
    }),
    plan: async ({ url, reload, tab_id }, run, { driver }) => {
      const browser = need(driver.browser, 'extension');
      const tab = await tabNamed(tab_id, run);
      const trip = reload && !url ? undefined : going(url);
      const isMove = trip && memoryOf(run) && isPlainAddress(trip.sends.text, originOf(tab.url));
      return {
        effect: {
          access: isMove ? 'interact' : 'act',
          tab,
          summary: trip ? `Go to ${trip.sends.to}` : 'Reload the page',
          followsLink: true,
          ...trip,
        },
        run: async () => {
          await browser.navigate(tab, trip?.sends.text);
          const now = await browser.settled(tab, run.signal);
          await assertReadable(run, now.url);
          return arrival(
            driver,
            now,
            run,
            { navigated: true, tab: describeTab(now) },
            { origins: [originOf(now.url)] },
          );
        },
      };
    },
  }),
  actingTool({
    justify: 'in-chat',
    name: 'browser.open_tab',
    description: 'Open a URL in a new tab.',
    args: z.object({ url: address, active: z._default(z.boolean(), true) }),
    plan: async ({ url, active }, run, { driver }) => {
      const browser = need(driver.browser, 'extension');
      const tab = await run.tab();
      const there = going(url);
      return {
        effect: { access: 'act', tab, summary: `Open ${there.sends.to} in a new tab`, ...there },
        run: async () => {
          const opened = await browser.open(tab, there.sends.text, active);
          if (memoryOf(run)) await browser.group(opened, tab);
          if (active) await run.workIn(opened.id);
          await browser.settled(opened, run.signal);
          const details = { opened: true, tab_id: opened.id, runtime_id: runtimeId(opened.id) };
          return active ? arrival(driver, opened, run, details) : output(details);
        },
      };
    },
  }),
  actingTool({
    justify: 'in-chat',
    name: 'browser.close_tab',
    description: 'Close a tab.',
    args: z.object({ tab_id: z.optional(z.number()) }),
    plan: async ({ tab_id }, run, { driver }) => {
      const browser = need(driver.browser, 'extension');
      const tab = await tabNamed(tab_id, run);
      return {
        effect: { access: 'act', tab, summary: `Close the tab ${JSON.stringify(tab.title)}` },
        run: async () => {
          const wasInUse = tab.id === (await tabInUse(run))?.id;
          await browser.close(tab);
          if (wasInUse) await run.workIn();
          return output({ closed: true });
        },
      };
    },
  }),
  actingTool({
    justify: 'in-chat',
    name: 'browser.claimed_tabs.list',
    description: 'List the tab in use and those that the user has allowed.',
    args: z.object({}),
    tabless: true,
    plan: async (_, run) => ({
      run: async () => {
        const known = await knownTabs(run);
        const own = await tabInUse(run);
        const tabs = known.map((tab) => ({ ...describeTab(tab), active: tab.id === own?.id }));
        return output({ count: tabs.length, tabs }, { origins: known.map(({ url }) => originOf(url)) });
      },
    }),
  }),
  actingTool({
    justify: 'in-chat',
    name: 'browser.claimed_tabs.activate',
    description: 'Bring an allowed tab to the front, to work in it.',
    args: z.object({ tab_id: z.number() }),
    plan: async ({ tab_id }, run, { driver }) => {
      const browser = need(driver.browser, 'extension');
      const tab = await tabNamed(tab_id, run);
      return {
        effect: { access: 'observe', tab, summary: `Switch to the tab ${JSON.stringify(tab.title)}` },
        run: async () => {
          await run.workIn(tab.id);
          await browser.activate(tab);
          return arrival(driver, tab, run, { activated: true, tab: describeTab(tab) });
        },
      };
    },
  }),
];
