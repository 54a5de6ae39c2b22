import { join } from 'node:path';
import { expect } from 'vitest';
import { diskFolder } from '../../support/bridge.ts';
import { until } from '../../support/extension.ts';
import { mapOf, staticAction } from '../../support/site.ts';
import { downloaded } from '../browser.ts';
import { WALKS } from '../sites.ts';

const SITE = 'sites/walks.example';

const CHECKOUT = {
  'storage.json': {
    protocol: 'actions.json.storage',
    version: '0.1.0',
    mounts: { private: { path: 'mine' }, public: { path: 'scopes/public' } },
  },
  'mine/agents/notes.txt': Buffer.from('\ufeffNotes\r\n', 'utf16le'),
  [`mine/${SITE}/reports/plan.md`]: '# Plan\n',
  [`scopes/public/${SITE}/actions.json`]: mapOf([staticAction('walks.about', 'Walks on the islands')]),
  [`scopes/public/${SITE}/context/site.md`]: 'A list of walks.\n',
  [`scopes/public/${SITE}/reports/chart.bin`]: Uint8Array.from({ length: 256 }, (_, byte) => byte),
};

const TEMPLATE = `<!doctype html><title>Walks</title><h1></h1><script>
  const data = JSON.parse(document.querySelector('[data-actions-json-overlay-data]').textContent);
  document.querySelector('h1').textContent = data.heading;
</script>`;

async function onOptionsPage({ extension, page }, work) {
  const options = await extension.openTab(extension.url('options/index.html'));
  const result = await work(options);
  await options.close();
  await page.bringToFront();
  return result;
}

export async function upload(user) {
  const { root } = await diskFolder(
    Object.fromEntries(Object.entries(CHECKOUT).map(([path, content]) => [`memory/${path}`, content])),
  );
  await onOptionsPage(user, async (options) => {
    await options.locator('input[webkitdirectory]').setInputFiles(join(root, 'memory'));
    await expect.poll(user.extension.stored).toHaveProperty(['workspace:root']);
  });
}

export const saveZip = (user) =>
  onOptionsPage(user, (options) => downloaded(options, options.getByRole('button', { name: 'Save a zip' })));

/** Typed and chosen values, a row as a parameter, a list, and a pause for a password. */
export async function teach({ page, panel, chat, command, visit }) {
  async function lesson(name: string, steps: number, demonstrate) {
    await visit(`${WALKS}/`);
    await command('permissions.allowTab', { url: WALKS });
    await command('teach.start', { description: `Taught as ${name}` });
    await page.locator('[data-sidelong=recording]').waitFor();
    await demonstrate();
    await expect
      .poll(() => panel.getByRole('list', { name: 'Steps' }).getByRole('listitem').count())
      .toBe(steps);
    await chat.button('Finish').click();
    await panel.getByLabel('Name', { exact: true }).fill(name);
    await chat.button('Save').click();
    await panel.getByRole('form', { name }).waitFor();
    await chat.button('Close').click();
  }
  await lesson('walks.add', 4, async () => {
    await page.getByLabel('Pace').press('ArrowDown');
    await page.getByLabel('Place').click();
    await page.keyboard.type('Mull');
    await page.getByRole('button', { name: 'Add' }).click();
  });
  await lesson('walks.drop', 2, () => page.getByRole('button', { name: 'Drop' }).first().click());
  await lesson('walks.list', 2, async () => {
    await chat.button('Collect a list').click();
    await page.locator('[data-sidelong=recording][data-mode=point]').waitFor();
    await page.getByText('Skye').click();
  });
  await lesson('walks.unlock', 3, async () => {
    await page.getByLabel('Password').click();
    await page.keyboard.type('never stored');
    await page.getByRole('button', { name: 'Drop' }).last().click();
  });
}

/** A collected list, and a watch that has taken its first reading. */
export async function automate({ extension, chat, command, visit }) {
  await visit(`${WALKS}/`);
  const call = { name: 'actions.site', arguments: { mode: 'call', action: 'walks.list', arguments: {} } };
  await command('chat.send', { text: 'List the walks', call });
  await chat.button('Allow once').click();
  await chat.button('Export CSV').waitFor();
  await chat.idle();
  await chat.button('Close').click();
  const task = { kind: 'watch', spot: { tag: 'h1', traits: {} } };
  await command('routines.save', {
    routine: { name: 'Heading', url: `${WALKS}/`, schedule: '0 9 1 1 *', task },
  });
  const [{ path, terms }] = await command('routines.list');
  await command('routines.approve', { path, hash: terms.hash });
  await expect.poll(async () => (await extension.stored())[`routine:${path}`].history).toHaveLength(1);
}

/** Each kind of note, a changed file, changes that wait for review, and a report. Gives the report as one file. */
export async function remember({ extension, page, chat, command, call }) {
  await command('chat.send', {
    text: 'Add a walk',
    call: {
      name: 'actions.site',
      arguments: { mode: 'call', action: 'walks.add', arguments: { place: 'Jura', pace: 'Easy' } },
    },
  });
  await chat.button('Always allow').click();
  await page.getByText('Jura').waitFor();
  await chat.idle();

  const items = [{ title: 'Iona', url: `${WALKS}/iona` }];
  for (const memo of [
    { kind: 'observation', surface: 'walks', items },
    { kind: 'items', surface: 'walks', items },
    {
      kind: 'run',
      actions_taken: [{ action: 'walks.add', result: 'done' }],
      lessons: ['Choose the pace first.'],
    },
    { kind: 'file', path: 'reports/plan.md', content: '# Plan\n\nIona first.\n' },
    { kind: 'file', path: 'overlays/walks/data.json', content: '{"heading":"Three walks"}' },
    { kind: 'file', path: 'overlays/walks/template.html', content: TEMPLATE },
    { kind: 'file', path: 'SKILL.md', content: 'Add walks with walks.add.\n' },
    { kind: 'action', action: staticAction('walks.season', 'Spring') },
  ]) {
    await call('storage_remember', memo);
  }

  const launcher = { id: 'walks', label: 'Show the walks', selector: 'h1', url_contains: 'walks' };
  await call('overlay_open', {
    title: 'Walks',
    template: { path: `${SITE}/overlays/walks/template.html` },
    data: { path: `${SITE}/overlays/walks/data.json` },
    launchers: [launcher],
  });
  const viewer = await until('the report', () =>
    page.frames().find((frame) => frame.url().startsWith(extension.url('report/'))),
  );
  const report = await downloaded(page, viewer.getByRole('button', { name: 'Download' }));
  await call('overlay_register_launcher', {
    html: '<h1>Ferries</h1>',
    launchers: [{ id: 'ferries', selector: 'ul', text_contains: 'Iona' }],
  });
  await call('overlay_close', {});
  return report;
}
