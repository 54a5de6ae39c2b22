import { readFile } from 'node:fs/promises';
import { unwrap } from '../../lib/base/failure.ts';

/** Sends the host commands from one of the extension's pages, as a view of its window does. */
export const commandsIn = (view) => async (name: string, input?: unknown) =>
  unwrap(
    await view.evaluate(
      async (command) => {
        const { id: windowId } = await chrome.windows.getCurrent();
        const port = chrome.runtime.connect({ name: JSON.stringify({ windowId }) });
        const outcome = await new Promise((resolve) =>
          port.onMessage.addListener((message) => {
            if (message.type === 'snapshot' && command)
              port.postMessage({
                type: 'request',
                id: 1,
                method: command.name,
                params: { input: command.input },
              });
            if (message.type === 'snapshot') command = undefined;
            if (message.id === 1) resolve({ ok: !message.failure, ...message });
          }),
        );
        port.disconnect();
        return outcome;
      },
      { name, input },
    ),
  );

/** The file that the page downloads when the control is pressed. */
export async function downloaded(page, control): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFile(await download.path());
}

/** The JSON export of all that the History view lists. */
export async function exportHistory(page): Promise<Buffer> {
  await page.getByRole('button', { name: 'Export, import or clear' }).click();
  return downloaded(page, page.getByRole('menuitem', { name: /as JSON/ }));
}

/** Every IndexedDB database of the page's origin, as `{ name: { version, stores: { name: { key: value } } } }`. */
export function readDatabases(page) {
  return page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const all = {};
    for (const { name, version } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name));
      all[name] = { version, stores: {} };
      for (const table of database.objectStoreNames) {
        const store = database.transaction(table).objectStore(table);
        const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
        all[name].stores[table] = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
      }
      database.close();
    }
    return all;
  });
}

export function writeDatabases(page, databases) {
  return page.evaluate(async (all) => {
    for (const [name, { version, stores }] of Object.entries(all)) {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        for (const table of Object.keys(stores)) request.result.createObjectStore(table);
      };
      await new Promise((resolve) => request.addEventListener('success', resolve));
      const transaction = request.result.transaction(Object.keys(stores), 'readwrite');
      for (const [table, records] of Object.entries(stores))
        for (const [key, value] of Object.entries(records)) transaction.objectStore(table).put(value, key);
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
      request.result.close();
    }
  }, databases);
}
