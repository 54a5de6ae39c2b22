import { cp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, mergeConfig } from 'vite';
import { expect, onTestFinished, vi } from 'vitest';
import { builds, EXTENSION_DIST, WIDGET_DIST, worker } from '../../vite.config.ts';
import { diskFolder } from '../support/bridge.ts';
import { chatIn } from '../support/chat.ts';
import { launchExtension } from '../support/extension.ts';
import { test } from '../support/fixtures.ts';

/** Builds with every line but reading's taken off a list of features. */
async function withReadingAlone(config, outDir: string) {
  vi.stubEnv('NODE_ENV', 'production');
  onTestFinished(() => vi.unstubAllEnvs());
  const load = async (id: string) => {
    if (!/(widget|extension)\/features\/index\.ts$/.test(id)) return null;
    const [head, list] = (await readFile(id, 'utf8')).split(/(?<== \[)$/m);
    // The toolbar button is how the panel opens.
    return `${head}${list.match(/.*(Reading|toolbar).*/g).join('')}];`;
  };
  await build(mergeConfig(config, { plugins: [{ name: 'reading-alone', load }], build: { outDir } }));
}

test('a widget whose only feature is reading gives a summary, and ships no other feature', async ({
  page,
  site,
  model,
}) => {
  const { root } = await diskFolder();
  await withReadingAlone(
    builds.find(({ build }) => build.lib?.entry.load),
    root,
  );
  await cp(join(WIDGET_DIST, 'sidelong.js'), join(root, 'sidelong.js'));
  await page.route('**/widget/**', (route) =>
    route.fulfill({ path: join(root, route.request().url().split('/widget/')[1]) }),
  );
  site.pages['/host'] =
    `${site.pages['/tides']}<script src="/widget/sidelong.js" data-open data-base-url="${model.baseUrl}" data-model="m"></script>`;
  await page.goto(site.url('/host'));
  const chat = chatIn(page);

  model.reply('The Moon does it [1].');
  await chat.summarize();
  await chat.shows('The Moon does it');
  expect(JSON.stringify(model.requests[0].messages)).toContain('Moon');
  await chat.idle();
  await chat.ask('Why?');
  await chat.shows('test model speaking');
  expect(model.requests.at(-1).tools.map((tool) => tool.function.name)).toEqual(['read_active_tab']);

  const chunks = await readdir(join(root, 'parts'));
  const code = (await Promise.all(chunks.map((name) => readFile(join(root, 'parts', name), 'utf8')))).join();
  expect(
    ['read_active_tab', 'pointer.click', 'actions.site', 'realtime/calls'].filter((word) =>
      code.includes(word),
    ),
  ).toEqual(['read_active_tab']);
});

test('so does an extension, whose views show no other feature', async ({ site, model }) => {
  const { root: dist } = await diskFolder();
  await cp(EXTENSION_DIST, dist, { recursive: true });
  await withReadingAlone(worker(dist), dist);
  const extension = await launchExtension({ dist });
  onTestFinished(extension.close);
  await extension.chooseModel(model.baseUrl);
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);

  await chat.summarize();
  await chat.shows('test model speaking');
  await chat.button('Settings').click();
  await expect
    .poll(() => panel.getByRole('heading', { level: 2 }).allInnerTexts())
    .toEqual(['Model', 'Reading', 'Permissions', 'Appearance', 'Session log']);
});
