// `npm run formats`: uses the built product as a person would, and keeps what it stored as this version's samples.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { test } from '../../support/voice.ts';
import { exportHistory, readDatabases } from '../browser.ts';
import { fillAndPack, outgrowTheContext, readAndAsk, talk } from './chats.ts';
import { changeSettings, connect, moveOverlay, storeModel } from './preferences.ts';
import { automate, remember, saveZip, teach, upload } from './site-memory.ts';
import { startUser } from './user.ts';
import { visitWidget } from './widget.ts';

const FOLDER = join(import.meta.dirname, '../fixtures', version);

async function keep(files: Record<string, unknown>) {
  await mkdir(FOLDER, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    await writeFile(
      join(FOLDER, name),
      Buffer.isBuffer(content) ? content : `${JSON.stringify(content, null, 1)}\n`,
    );
  }
}

test('the extension and the command', async ({ extension, model, realtime }) => {
  const user = await startUser(extension, model);
  await readAndAsk(user);
  await talk(user, realtime);
  await fillAndPack(user);
  await outgrowTheContext(user);
  await upload(user);
  await teach(user);
  await automate(user);
  const report = await remember(user);
  await moveOverlay(user);
  const models = await storeModel(user);
  const token = await connect(user);
  const zip = await saveZip(user);
  await changeSettings(user);
  await user.chat.button('History').click();
  await user.chat.button('All sites').click();
  await keep({
    'extension-history.json': await exportHistory(user.panel),
    'extension-storage.json': await extension.worker.evaluate(() => chrome.storage.local.get(null)),
    'extension-databases.json': await readDatabases(user.panel),
    'extension-files.json': models,
    'workspace.zip': zip,
    'report.html': report,
    'bridge-token': token,
  });
});

test('the widget', async ({ page, site, model }) => {
  const { history, databases } = await visitWidget(page, site, model);
  await keep({ 'widget-history.json': history, 'widget-databases.json': databases });
});
