import { expect, onTestFinished } from 'vitest';
import { chatIn } from '../support/chat.ts';
import { launchExtension, until } from '../support/extension.ts';
import { test } from '../support/fixtures.ts';

/** "Allow in Incognito" reloads the extension, so the browser is started again. */
async function launchAllowedInIncognito() {
  const first = await launchExtension();
  const page = await first.openTab('chrome://extensions');
  await page.evaluate(
    (extensionId) =>
      chrome.developerPrivate.updateExtensionConfiguration({ extensionId, incognitoAccess: true }),
    first.id,
  );
  await first.close({ keepProfile: true });
  return launchExtension({ profile: first.profile });
}

test('a chat in an incognito window is private, and ends with the window', async ({ model, site }) => {
  const extension = await launchAllowedInIncognito();
  onTestFinished(() => extension.close());
  const { worker, context } = extension;
  const held = () => worker.evaluate(async () => JSON.stringify(await chrome.storage.session.get(null)));
  await extension.chooseModel(model.baseUrl);
  const before = await extension.stored();

  const url = site.url('/tides');
  const { id } = await worker.evaluate((url) => chrome.windows.create({ incognito: true, url }), url);
  const page = await until('the incognito tab', () => context.pages().find((tab) => tab.url() === url));
  const overlay = await extension.openOverlay(page);
  await overlay.getByText('Nothing is saved').waitFor();
  await chatIn(overlay).ask('A secret');
  await chatIn(overlay).shows('test model speaking');
  expect(await held()).toContain('A secret');

  await worker.evaluate((id) => chrome.windows.remove(id), id);
  await expect.poll(held).not.toContain('A secret');
  expect(await extension.stored()).toEqual(before);
});
