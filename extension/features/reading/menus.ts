import { addedStrings } from '../../../components/strings/added.ts';
import { overlayStrings } from '../../../components/strings/overlay.ts';
import { attempt, toFailure } from '../../../lib/base/failure.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import type { Prompt } from '../../../lib/chat/transcript.ts';
import type { Host } from '../../../lib/host/host.ts';
import { runCommand } from '../../../lib/host/run-command.ts';
import { assertReadable } from '../../../lib/tools/never-read.ts';
import { openOverlay, overlayIn, toggleOverlay } from '../../chrome/overlay.ts';
import { toTab } from '../../chrome/tabs.ts';
import { askAbout } from './selection.ts';

const SELECTION_ITEMS = ['summarize', 'explain', 'translate', 'ask'] as const;
const SUMMARIZE_PAGE: Prompt = { text: addedStrings.menuSummarizePage, intent: 'summarize' };

type SelectionItem = (typeof SELECTION_ITEMS)[number];

function promptText(intent: NonNullable<Prompt['intent']>): string {
  if (intent !== 'translate') return addedStrings[`prompt_${intent}`];
  const code = new Intl.Locale(chrome.i18n.getUILanguage());
  if (code.language === 'en') return addedStrings.prompt_translateToEnglish;
  const language = new Intl.DisplayNames('en', { type: 'language' }).of(code.baseName) ?? code.baseName;
  return addedStrings.prompt_translate.replaceAll('{language}', language);
}

/** Opens the panel, or the overlay where Chrome refuses that. Call it before any wait, which would lose the gesture. */
async function showChat(host: Host, tab: Tab): Promise<void> {
  if (![...host.views].some((view) => view.tab.id === tab.id)) {
    return chrome.sidePanel.open({ windowId: tab.windowId }).catch(() => openOverlay(host, tab.id));
  }
  // The view may be a collapsed overlay, or Settings in another tab.
  const panels = await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] });
  if (!panels.length || (await overlayIn(tab.id))) await openOverlay(host, tab.id);
}

async function send(host: Host, tab: Tab, prompt: Prompt): Promise<void> {
  try {
    // Within the turn, so that the conversation is not let go of before its run begins.
    await host.inTurn(async () => {
      const thread = await host.threadFor(tab);
      await runCommand('chat.send', prompt, { host, tab, thread });
    });
  } catch (error) {
    host.notify(toFailure(error));
  }
}

async function onSelection(
  host: Host,
  tab: Tab,
  item: SelectionItem,
  { selectionText: text = '', frameUrl = tab.url }: chrome.contextMenus.OnClickData,
): Promise<void> {
  const readable = await attempt(() =>
    Promise.all([tab.url, frameUrl].map((url) => assertReadable(host, url))),
  );
  if (!readable.ok) return host.notify(readable.failure);
  if (item === 'ask') return askAbout(host, tab, text);
  await send(host, tab, { text: promptText(item), intent: item, selection: text });
}

/** The context menu and the keyboard shortcuts. */
export function installMenus(host: Host): void {
  chrome.runtime.onInstalled.addListener(async () => {
    await chrome.contextMenus.removeAll();
    const { create } = chrome.contextMenus;
    create({ id: 'summarize-page', title: addedStrings.menuSummarizePage, contexts: ['page', 'frame'] });
    create({ id: 'open-overlay', title: overlayStrings.overlayMenu, contexts: ['page', 'frame'] });
    for (const id of SELECTION_ITEMS)
      create({ id, title: addedStrings[`menu_${id}`], contexts: ['selection'] });
  });

  chrome.contextMenus.onClicked.addListener((click, clicked) => {
    if (clicked?.id === undefined) return;
    const tab = toTab(clicked);
    if (click.menuItemId === 'open-overlay') return void openOverlay(host, tab.id);
    void showChat(host, tab);
    const item = SELECTION_ITEMS.find((id) => id === click.menuItemId);
    void (item ? onSelection(host, tab, item, click) : send(host, tab, SUMMARIZE_PAGE));
  });

  chrome.commands.onCommand.addListener((command, tab) => {
    if (tab?.id === undefined) return;
    if (command === 'toggle-overlay') void toggleOverlay(host, tab.id);
    if (command === 'summarize') {
      void showChat(host, toTab(tab));
      void send(host, toTab(tab), SUMMARIZE_PAGE);
    }
  });
}
