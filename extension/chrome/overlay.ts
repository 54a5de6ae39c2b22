import * as z from 'zod/mini';
import { overlayStrings } from '../../components/strings/overlay.ts';
import { serial } from '../../lib/base/async.ts';
import { attempt, toFailure } from '../../lib/base/failure.ts';
import { newId } from '../../lib/base/id.ts';
import type { Tab } from '../../lib/base/tabs.ts';
import type { Host } from '../../lib/host/host.ts';
import { versionedRecord } from '../../lib/store/versions.ts';
import { contentScript } from './content-script.ts';
import { addMenuItem, onShortcut } from './menus.ts';
import {
  type OverlayLayout,
  overlayLayoutSchema,
  overlayMessageSchema,
  pageMessageSchema,
} from './messages.ts';
import type { OverlayScript } from './overlay.content.ts';
import { isExtensionPage } from './senders.ts';
import { onTabUpdated } from './tab-updates.ts';

/** Kept for each tab whose overlay is open, in session storage so that it outlives the worker. */
interface OpenOverlay {
  token: string;
  layout?: OverlayLayout;
}

/** Where the user last left an overlay, which is where the next one opens. */
const last = versionedRecord({
  key: 'overlay',
  version: 1,
  holds: 'overlay settings',
  schema: z.object({ layout: z.optional(overlayLayoutSchema) }),
  empty: {},
});

const script = contentScript<OverlayScript>('overlay');
const inTurn = serial();
const PREFIX = 'overlay:';
const keyOf = (tabId: number): string => PREFIX + tabId;

export async function overlayIn(tabId: number): Promise<OpenOverlay | undefined> {
  return (await chrome.storage.session.get<Record<string, OpenOverlay>>(keyOf(tabId)))[keyOf(tabId)];
}

async function show(
  host: Host,
  tabId: number,
  { token, layout }: OpenOverlay,
  focus: boolean,
): Promise<void> {
  const { theme } = await host.settings.read();
  const url = chrome.runtime.getURL(
    `overlay/index.html#${new URLSearchParams({ token, focus: `${focus}` })}`,
  );
  await script({ tabId }).show({ url, theme, layout });
}

function forget(tabId: number): Promise<void> {
  return inTurn(() => chrome.storage.session.remove(keyOf(tabId)));
}

function remember(host: Host, tabId: number, layout: OverlayLayout): Promise<void> {
  return inTurn(async () => {
    const open = await overlayIn(tabId);
    if (!open) return;
    await chrome.storage.session.set({ [keyOf(tabId)]: { ...open, layout } });
    await attempt(() => last.change(host.store, () => ({ layout })));
  });
}

export async function openOverlay(host: Host, tabId: number, { focus = true } = {}): Promise<void> {
  const overlay = await inTurn(async () => {
    const open = await overlayIn(tabId);
    const layout = open?.layout ?? (await last.read(host.store)).layout;
    const next = {
      token: open?.token ?? newId() + newId(),
      layout: layout && { ...layout, collapsed: false },
    };
    await chrome.storage.session.set({ [keyOf(tabId)]: next });
    return next;
  });
  await show(host, tabId, overlay, focus).catch(async (error: unknown) => {
    await forget(tabId);
    host.notify({ ...toFailure(error), code: 'overlay_unavailable' });
  });
}

/** Opens the overlay in one tab as it is in another, if it is. A page that is still loading gets it when it can. */
export async function carryOverlay(host: Host, fromId: number, toId: number): Promise<void> {
  const from = await overlayIn(fromId);
  if (!from || (await overlayIn(toId))) return;
  const overlay = { ...from, token: newId() + newId() };
  await inTurn(() => chrome.storage.session.set({ [keyOf(toId)]: overlay }));
  void attempt(() => show(host, toId, overlay, false));
}

/** Chrome lets only a click open the side panel, so a question that finds none open gets the overlay. */
export async function showView(host: Host, tab?: Tab): Promise<void> {
  if ((await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).length) return;
  const id = tab?.id ?? (await chrome.tabs.query({ active: true, lastFocusedWindow: true }))[0]?.id;
  if (id === undefined) return;
  await chrome.tabs.update(id, { active: true });
  // The user may be typing in the page.
  await openOverlay(host, id, { focus: false });
}

/** Opens the panel, or the overlay where Chrome refuses that. Call it before any wait, which would lose the gesture. */
export async function showChat(host: Host, tab: Tab): Promise<void> {
  if (![...host.views].some((view) => view.tab.id === tab.id)) {
    return chrome.sidePanel.open({ windowId: tab.windowId }).catch(() => openOverlay(host, tab.id));
  }
  // The view may be a collapsed overlay, or Settings in another tab.
  const panels = await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] });
  if (!panels.length || (await overlayIn(tab.id))) await openOverlay(host, tab.id);
}

async function toggleOverlay(host: Host, tabId: number): Promise<void> {
  const open = await overlayIn(tabId);
  if (!open || open.layout?.collapsed) return openOverlay(host, tabId);
  await forget(tabId);
  await attempt(() => script({ tabId }).hide());
}

export function installOverlay(host: Host): void {
  addMenuItem({ id: 'open-overlay', title: overlayStrings.overlayMenu, contexts: ['page', 'frame'] }, (tab) =>
    openOverlay(host, tab.id),
  );
  onShortcut('toggle-overlay', (tab) => toggleOverlay(host, tab.id));
  chrome.tabs.onRemoved.addListener(forget);

  onTabUpdated(
    async (tabId, { status }) => {
      const open = status && (await inTurn(() => overlayIn(tabId)));
      // On a page that Chrome keeps extensions out of, the overlay waits for the next one.
      if (open) await attempt(() => show(host, tabId, open, false));
    },
    async () => (await host.sessionStore.keys(PREFIX)).length > 0,
  );

  chrome.runtime.onMessage.addListener((data, sender) => {
    if (isExtensionPage(sender)) {
      const message = pageMessageSchema.safeParse(data).data;
      if (message) void openOverlay(host, message.tabId);
    } else if (sender.tab?.id !== undefined) {
      const message = overlayMessageSchema.safeParse(data).data;
      if (message?.type === 'overlay.closed') void forget(sender.tab.id);
      if (message?.type === 'overlay.moved') void remember(host, sender.tab.id, message.layout);
    }
  });
}
