import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import { httpUrl } from '../../../base/url.ts';
import { consequenceOfUrl } from '../../../page/consequence.ts';
import { rare } from '../../../page/locate/schema.ts';
import { authorizedTabs } from '../../../tools/allowed-tabs.ts';
import { mayRead } from '../../../tools/never-read.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import type { Delivery, Effect, ToolContext } from '../../../tools/tool.ts';
import type { Value } from '../primitives/protocol.ts';
import { type ActingTool, defineTool, need, output } from './define.ts';
import type { Hands } from './driver.ts';

const address = z.string().check(z.maxLength(16_000));

/** The agent knows of no other tabs, and incognito ones stay apart from the rest. */
async function knownTabs(context: ToolContext): Promise<Tab[]> {
  const front = await targetTab(context);
  const others = await authorizedTabs(context.host);
  return [front, ...others.filter(({ id, incognito }) => id !== front.id && incognito === front.incognito)];
}

export async function tabNamed(id: number | undefined, context: ToolContext): Promise<Tab> {
  const tab =
    id === undefined ? await targetTab(context) : (await knownTabs(context)).find((each) => each.id === id);
  if (tab) return tab;
  throw new SidelongError('tab_closed', `Tab ${id} is not open, or the user has not allowed it.`);
}

function going(url: string | undefined): Pick<Effect, 'consequential' | 'consequence'> & { sends: Delivery } {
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

/** Of a site that is never read, the model learns the origin, but no title or path. */
async function describeIfReadable(tab: Tab, { host }: ToolContext): Promise<Value> {
  return describeTab((await mayRead(host, tab.url)) ? tab : { ...tab, url: originOf(tab.url), title: '' });
}

export function browserTools(hands: Hands): ActingTool[] {
  return [
    defineTool({
      name: 'browser.navigate',
      description: 'Go to a URL.',
      core: hands.browser && true,
      args: z.object({
        url: z.optional(address),
        reload: rare(z.optional(z.boolean())),
        tab_id: rare(z.optional(z.number())),
      }),
      plan: async ({ url, reload, tab_id }, context) => {
        const browser = need(hands.browser, 'extension');
        const tab = await tabNamed(tab_id, context);
        const trip = reload && !url ? undefined : going(url);
        return {
          effect: {
            access: 'act',
            tab,
            summary: trip ? `Go to ${trip.sends.to}` : 'Reload the page',
            ...trip,
          },
          run: async (signal) => {
            await context.host.bring(context.thread, tab.id);
            await browser.navigate(tab, trip?.sends.text);
            const now = await browser.settled(tab, signal);
            return output(
              { navigated: true, tab: await describeIfReadable(now, context) },
              { origins: [originOf(now.url)] },
            );
          },
        };
      },
    }),
    defineTool({
      name: 'browser.open_tab',
      description: 'Open a URL in a new tab.',
      args: z.object({ url: address, active: z._default(z.boolean(), true) }),
      plan: async ({ url, active }, context) => {
        const browser = need(hands.browser, 'extension');
        const tab = await targetTab(context);
        const there = going(url);
        return {
          effect: { access: 'act', tab, summary: `Open ${there.sends.to} in a new tab`, ...there },
          run: async (signal) => {
            const opened = await browser.open(tab, there.sends.text, active);
            if (active) await context.host.bring(context.thread, opened.id);
            await browser.settled(opened, signal);
            return output({ opened: true, tab_id: opened.id, runtime_id: runtimeId(opened.id) });
          },
        };
      },
    }),
    defineTool({
      name: 'browser.close_tab',
      description: 'Close a tab.',
      args: z.object({ tab_id: z.optional(z.number()) }),
      plan: async ({ tab_id }, context) => {
        const browser = need(hands.browser, 'extension');
        const tab = await tabNamed(tab_id, context);
        return {
          effect: { access: 'act', tab, summary: `Close the tab ${JSON.stringify(tab.title)}` },
          run: async () => {
            await browser.close(tab);
            return output({ closed: true });
          },
        };
      },
    }),
    defineTool({
      name: 'browser.claimed_tabs.list',
      description: 'List the tab in front and those that the user has allowed.',
      args: z.object({}),
      plan: async (_, context) => ({
        run: async () => {
          const known = await knownTabs(context);
          const described = await Promise.all(known.map((tab) => describeIfReadable(tab, context)));
          const tabs = described.map((tab, index) => ({ ...tab, active: index === 0 }));
          return output({ count: tabs.length, tabs }, { origins: known.map(({ url }) => originOf(url)) });
        },
      }),
    }),
    defineTool({
      name: 'browser.claimed_tabs.activate',
      description: 'Bring an allowed tab to the front, to work in it.',
      args: z.object({ tab_id: z.number() }),
      plan: async ({ tab_id }, context) => {
        const browser = need(hands.browser, 'extension');
        const tab = await tabNamed(tab_id, context);
        return {
          effect: { access: 'observe', tab, summary: `Switch to the tab ${JSON.stringify(tab.title)}` },
          run: async () => {
            await context.host.bring(context.thread, tab.id);
            await browser.activate(tab);
            return output({ activated: true, tab: describeTab(tab) });
          },
        };
      },
    }),
  ];
}
