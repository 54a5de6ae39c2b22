import { writeStrings } from '../../../components/features/write/strings.ts';
import { attempt, SidelongError, toFailure } from '../../../lib/base/failure.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import { type Fields, write } from '../../../lib/features/write/feature.ts';
import { TASKS, type Task } from '../../../lib/features/write/tasks.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { commandFor } from '../../chrome/command-for.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { addMenuItem, onShortcut } from '../../chrome/menus.ts';
import { showChat, showView } from '../../chrome/overlay.ts';
import type { WriteScript } from './write.content.ts';

const script = contentScript<WriteScript>('write');

const fields: Fields = {
  async take({ id: tabId }): ReturnType<Fields['take']> {
    const frames = await chrome.scripting.executeScript({
      target: { tabId, allFrames: true },
      injectImmediately: true,
      // A frame of the same origin is reached through its parent. An editable body is active even with no cursor.
      func: () =>
        !frameElement && (document.activeElement !== document.body || self === top || document.hasFocus()),
    });
    for (const { documentId, result } of frames) {
      const taken = result && (await script({ tabId, documentIds: [documentId] }).take());
      if (taken) return { ...taken, documentId };
    }
    throw new SidelongError('target_not_found', 'Put the cursor in a text field on the page first.');
  },
  replace: ({ id: tabId }, { documentId, text: original }, text) =>
    script({ tabId, documentIds: [documentId] }).replace(original, text),
};

async function begin(host: Host, tab: Tab, task?: Task): Promise<void> {
  // The side panel opens only at the gesture. The overlay would take the cursor from the field, and so waits.
  const isShown = [...host.views].some((view) => view.tab.id === tab.id);
  const panel = isShown || attempt(() => chrome.sidePanel.open({ windowId: tab.windowId }));
  try {
    const isTaken = await commandFor(host, tab, 'write.open');
    await panel;
    await (task ? showView(host, tab) : showChat(host, tab));
    if (isTaken && task) await commandFor(host, tab, 'write.run', { task });
  } catch (error) {
    host.notify(toFailure(error));
  }
}

export function chromeWrite(host: Host): Feature {
  onShortcut('write', (tab) => begin(host, tab));
  for (const task of [...TASKS, undefined]) {
    const title = task ? writeStrings[`write_${task}`] : writeStrings.writeMenu;
    addMenuItem({ id: `write-${task ?? 'typed'}`, title, contexts: ['editable'] }, (tab) =>
      begin(host, tab, task),
    );
  }
  chrome.tabs.onRemoved.addListener((id) => void host.sessionStore.remove([`write:${id}`]));
  return write(fields);
}
