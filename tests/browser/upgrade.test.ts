import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, mergeConfig } from 'vite';
import { expect } from 'vitest';
import { EXTENSION_DIST, worker } from '../../vite.config.ts';
import { diskFolder } from '../support/bridge.ts';
import { chatIn } from '../support/chat.ts';
import { launchExtension } from '../support/extension.ts';
import { test } from '../support/fixtures.ts';

/** An extension with the version and the worker's name of 0.1.0, whose worker answers no view. */
async function writeEarlierRelease(dist: string) {
  const earlier = {
    manifest_version: 3,
    name: 'Sidelong',
    version: '0.1.0',
    permissions: ['sidePanel', 'storage'],
    background: { service_worker: 'background.js' },
  };
  await mkdir(dist);
  await writeFile(join(dist, 'manifest.json'), JSON.stringify(earlier));
  await writeFile(
    join(dist, 'background.js'),
    'chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });',
  );
}

test('a build of the same version runs at the next start too', async ({ site, model, onTestFinished }) => {
  const { root: folder } = await diskFolder();
  const place = { profile: join(folder, 'profile'), dist: join(folder, 'dist') };
  await cp(EXTENSION_DIST, place.dist, { recursive: true });
  await (await launchExtension(place)).close({ keepProfile: true });

  const transform = (code, id) =>
    id.endsWith('lib/agent/instructions.ts') ? code.replace('untrusted data', 'rebuilt words') : undefined;
  await build(mergeConfig(worker(place.dist), { plugins: [{ name: 'change', transform }] }));
  const extension = await launchExtension(place);
  onTestFinished(() => extension.close());
  await extension.chooseModel(model.baseUrl);
  const chat = chatIn(await extension.openPanel(await extension.openTab(site.url('/tides'))));
  await chat.ask('Hello');
  await chat.shows('test model speaking');
  expect(model.requests[0].messages[0].content).toContain('rebuilt words');
});

test('a release built over the last one runs at the next start, with no Reload', async ({
  site,
  onTestFinished,
}) => {
  const { root: folder } = await diskFolder();
  const place = { profile: join(folder, 'profile'), dist: join(folder, 'dist') };
  await writeEarlierRelease(place.dist);
  const earlier = await launchExtension(place);
  await earlier.store({ settings: { version: 1, theme: 'dark' } });
  await earlier.close({ keepProfile: true });

  await rm(place.dist, { recursive: true });
  await cp(EXTENSION_DIST, place.dist, { recursive: true });
  const extension = await launchExtension(place);
  onTestFinished(() => extension.close());
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  await panel.locator('[data-theme=dark]').waitFor();
  const chat = chatIn(panel);
  await chat.summarize();
  await chat.shows('No language model was used');
});
