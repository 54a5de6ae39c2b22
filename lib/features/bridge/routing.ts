import * as z from 'zod/mini';
import { attempt, SidelongError } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import type { Host } from '../../host/host.ts';
import { authorizedTabs } from '../../tools/allowed-tabs.ts';
import { output, type PlannedCall } from '../../tools/tool.ts';
import { describeTab, runtimeId } from '../acting/index.ts';

export const targetSchema = z.object({
  target_runtime_id: z.optional(z.string()),
  target_url_contains: z.optional(z.string()),
  tab_id: z.optional(z.number()),
});

type Target = z.infer<typeof targetSchema>;

const HOW_TO_ALLOW =
  'Ask the user to press "Allow this tab" in Sidelong, or ask for a tab by its runtime_id with browser.active_tab.set.';

function only(tabs: Tab[], what: string): Tab {
  const [tab, other] = tabs;
  if (!tab) throw new SidelongError('runtime_not_found', `No allowed tab ${what}. ${HOW_TO_ALLOW}`);
  if (!other) return tab;
  const names = tabs.map((each) => `${runtimeId(each.id)} (${each.url})`).join(', ');
  throw new SidelongError(
    'ambiguous_intent',
    `More than one allowed tab ${what}: ${names}. Give target_runtime_id.`,
  );
}

/** Picks the tab for a call. The bridge learns nothing of a tab that the user has not allowed. */
export class Router {
  readonly #host: Host;
  #chosenId?: number;

  constructor(host: Host) {
    this.#host = host;
  }

  async route({ target_runtime_id: named, target_url_contains: part, tab_id }: Target): Promise<Tab> {
    const tabs = await this.#reachable();
    const id = named ?? (tab_id === undefined ? undefined : runtimeId(tab_id));
    if (id)
      return only(
        tabs.filter((tab) => runtimeId(tab.id) === id),
        `has the id ${id}`,
      );
    if (part) {
      const holds = (text: string): boolean => text.toLowerCase().includes(part.toLowerCase());
      return only(
        tabs.filter(({ url, title }) => holds(url) || holds(title)),
        `matches "${part}"`,
      );
    }
    // A call meant for the chosen tab must not land in another because that one has closed or moved on.
    if (this.#chosenId !== undefined) return this.route({ tab_id: this.#chosenId });
    const inFront = await this.#inFront(tabs);
    return only(inFront.length ? inFront : tabs, 'is open');
  }

  choose(tab: Tab): void {
    this.#chosenId = tab.id;
  }

  /** A tab that is not allowed can be asked for by its exact id, which the user is then asked about. */
  async tabToChoose(id: string | undefined, part: string | undefined): Promise<Tab> {
    if (!id && !part) throw new SidelongError('invalid_input', 'Give runtime_id or url_contains.');
    const open = await this.#host.tabs.list();
    const named = open.find((tab) => runtimeId(tab.id) === id && !tab.incognito);
    return named ?? this.route({ target_runtime_id: id, target_url_contains: part });
  }

  planChoice(tab: Tab): PlannedCall {
    return {
      effect: { access: 'read', tab, summary: `Work in the tab ${JSON.stringify(tab.title)}` },
      run: async () => {
        this.choose(tab);
        return output({ active: true, tab: describeTab(tab) });
      },
    };
  }

  planList(): PlannedCall {
    return {
      run: async () => {
        const active = await attempt(() => this.route({}));
        const tabs = (await this.#reachable()).map((tab) => ({
          ...describeTab(tab),
          active: active.ok && active.value.id === tab.id,
        }));
        return output({ count: tabs.length, tabs });
      },
    };
  }

  async #reachable(): Promise<Tab[]> {
    const tabs = (await authorizedTabs(this.#host)).filter(({ incognito }) => !incognito);
    const readable = await Promise.all(tabs.map(({ url }) => this.#host.mayRead(url)));
    return tabs.filter((_, index) => readable[index]);
  }

  async #inFront(tabs: Tab[]): Promise<Tab[]> {
    const fronts = await Promise.all(tabs.map(({ windowId }) => this.#host.tabs.front(windowId)));
    return tabs.filter(({ id }, index) => fronts[index]?.id === id);
  }
}
