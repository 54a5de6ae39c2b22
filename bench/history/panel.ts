import type { Page } from 'playwright-core';
import { launchExtension } from '../../tests/support/extension.ts';
import { LAST_WORDS } from './seed.ts';

const RECORDS_PER_WRITE = 2000;

// Scripts for the page are text, because tsx adds helpers to functions that the page does not have.
const NOTE_FIRST_SHOWN = `globalThis.shown = new Promise((resolve) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector('[role=log]')?.textContent.includes(${JSON.stringify(LAST_WORDS)})) return;
    observer.disconnect();
    resolve(performance.now());
  }).observe(document, { childList: true, subtree: true });
})`;

/** Times a command until the host replies, then waits until any answer that it began is stored. */
const TIME_COMMAND = `async (name, input) => {
  const { id: windowId } = await chrome.windows.getCurrent();
  const port = chrome.runtime.connect({ name: JSON.stringify({ windowId }) });
  let start, elapsed, running, revision;
  return new Promise((resolve, reject) => port.onMessage.addListener(({ type, state, event, failure }) => {
    if (type === 'snapshot') {
      revision = state.revisions.history;
      start = performance.now();
      port.postMessage({ type: 'request', id: 1, method: name, params: { input } });
    }
    if (event?.type === 'run' && event.run) running = true;
    if (event?.type === 'view' && event.fields.revisions.history !== revision) running = false;
    if (type === 'result') elapsed = performance.now() - start;
    else if (failure) reject(new Error(failure.message));
    if (elapsed && !running) resolve(elapsed);
  })).finally(() => port.disconnect());
}`;

export interface StockedPanel {
  /** Milliseconds from the start of the panel's page until the stored conversation shows, with the worker asleep. */
  open(): Promise<number>;
  /** Replaces the chat with an empty page, so that no rendering dilutes the times that follow. */
  blank(): Promise<unknown>;
  time(command: string, input: unknown): Promise<number>;
  close(): Promise<void>;
}

/** The real side panel beside `url`, in a browser restarted on a profile that holds `records`. */
export async function stockedPanel(
  records: [string, unknown][],
  url: string,
  modelUrl: string,
): Promise<StockedPanel> {
  const seeding = await launchExtension();
  await seeding.chooseModel(modelUrl);
  for (let start = 0; start < records.length; start += RECORDS_PER_WRITE) {
    const json = JSON.stringify(Object.fromEntries(records.slice(start, start + RECORDS_PER_WRITE)));
    await seeding.worker.evaluate((text) => chrome.storage.local.set(JSON.parse(text)), json);
  }
  await seeding.close({ keepProfile: true });

  const extension = await launchExtension({ profile: seeding.profile });
  const tab = await extension.openTab(url);
  const panel: Page = await extension.openPanel(tab);
  await panel.addInitScript(NOTE_FIRST_SHOWN);
  return {
    async open(): Promise<number> {
      await extension.killWorker(tab);
      await panel.reload();
      return panel.evaluate('shown');
    },
    blank: () => panel.goto(extension.url('manifest.json')),
    time: (command, input) => panel.evaluate(`(${TIME_COMMAND})(...${JSON.stringify([command, input])})`),
    close: () => extension.close(),
  };
}
