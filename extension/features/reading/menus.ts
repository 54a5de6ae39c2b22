import { addedStrings } from '../../../components/strings/added.ts';
import { attempt, toFailure } from '../../../lib/base/failure.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import type { Prompt } from '../../../lib/chat/transcript.ts';
import { languageName, ownLanguage } from '../../../lib/features/preferences/index.ts';
import type { Host } from '../../../lib/host/host.ts';
import { runCommand } from '../../../lib/host/run-command.ts';
import { assertReadable } from '../../../lib/tools/never-read.ts';
import { addMenuItem, onShortcut } from '../../chrome/menus.ts';
import { showChat } from '../../chrome/overlay.ts';
import { askAbout } from './selection.ts';

const SELECTION_ITEMS = ['summarize', 'explain', 'translate', 'ask'] as const;
const SUMMARIZE_PAGE: Prompt = { text: addedStrings.menuSummarizePage, intent: 'summarize' };

type SelectionItem = (typeof SELECTION_ITEMS)[number];

function promptText(intent: NonNullable<Prompt['intent']>, language: string): string {
  if (intent !== 'translate') return addedStrings[`prompt_${intent}`];
  if (new Intl.Locale(language).language === 'en') return addedStrings.prompt_translateToEnglish;
  return addedStrings.prompt_translate.replaceAll('{language}', languageName(language));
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
  const language = await ownLanguage(host, tab.url);
  await send(host, tab, { text: promptText(item, language), intent: item, selection: text });
}

/** The context menu and the keyboard shortcuts. */
export function installMenus(host: Host): void {
  const summarize = (tab: Tab): Promise<unknown> =>
    Promise.all([showChat(host, tab), send(host, tab, SUMMARIZE_PAGE)]);
  onShortcut('summarize', summarize);
  addMenuItem(
    { id: 'summarize-page', title: addedStrings.menuSummarizePage, contexts: ['page', 'frame'] },
    summarize,
  );
  for (const id of SELECTION_ITEMS) {
    addMenuItem({ id, title: addedStrings[`menu_${id}`], contexts: ['selection'] }, (tab, click) =>
      Promise.all([showChat(host, tab), onSelection(host, tab, id, click)]),
    );
  }
}
