import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { makeDebuggerBuild } from '../../scripts/debugger-build.ts';
import { primitive, runTurn } from '../support/agent.ts';
import { launchExtension } from '../support/extension.ts';
import { test as base } from '../support/fixtures.ts';

const test = base.extend({
  debugging: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest finds a fixture's needs in this pattern
    async ({}, use) => {
      const dist = await mkdtemp(join(tmpdir(), 'sidelong-debugger-'));
      await makeDebuggerBuild(join(import.meta.dirname, '../../extension/dist'), dist);
      const extension = await launchExtension({ dist });
      await extension.setPace(0);
      await use(extension);
      await extension.close();
      await rm(dist, { recursive: true });
    },
    { scope: 'file' },
  ],
});

test('the debugger build adds trusted input, the accessibility tree and JavaScript', async ({
  debugging: extension,
  model,
  site,
}) => {
  site.pages['/app'] = `<input id="note" aria-label="Note" oninput="if (value.endsWith('!')) pin.focus()">
    <input id="pin" type="password"><input aria-label="Card number" value="4242 1"><p>Drop here</p>
    <div data-sidelong><button>Private</button></div>
    <script>seen = []; for (const type of ['mousedown', 'mouseup']) addEventListener(type, (e) => e.isTrusted && seen.push(e.target.localName))</script>`;
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/app'));
  const { x, y } = await page.getByText('Private').boundingBox();
  const trusted = (name: string, args: object) => primitive(name, { ...args, trusted: true });
  const panel = await extension.openPanel(page);
  const { results } = await runTurn(
    panel,
    model,
    trusted('pointer.click', { target: '#note' }),
    trusted('text.type', { text: 'Héllo' }),
    trusted('keyboard.press', { key: 'Backspace', repeat: 2 }),
    trusted('text.type', { text: 'p!1234', select_back_chars: 1 }),
    trusted('pointer.click', { x: x + 5, y: y + 5 }),
    trusted('pointer.drag', { from: 'p', to: '#note' }),
    primitive('a11y.tree'),
    primitive('browser.run_javascript', { source: 'return args.n + seen.length', args: { n: 38 } }),
  );
  expect(await page.evaluate('[note.value, pin.value, seen]'), results.join('\n')).toEqual([
    'Hép!',
    '',
    ['input', 'input', 'p', 'input'],
  ]);
  expect(results[3]).toContain('never read or filled');
  expect(results[4]).toContain('covers that point');
  expect(results[6]).toContain('Card number');
  expect(results[6]).not.toMatch(/4242|Private/);
  expect(results[7]).toContain('"result":42');
  await extension.closePanel(panel);
});

test('gated keys follow what the page announces, and dialogs are answered', async ({
  debugging: extension,
  model,
  site,
}) => {
  site.pages['/app'] = `<input id="doc" aria-label="Document"><p id="live" aria-live="assertive"></p>
    <button>Bold</button><button>Share</button><script>at = 0;
    doc.onkeydown = (e) => { if (e.isTrusted && e.key === 'ArrowRight') live.textContent = 'the tide turns twice daily'.split(' ')[at++] }</script>`;
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/app'));
  // Without a listener, Playwright would answer the dialog itself.
  page.on('dialog', () => {});
  const gated = (key: string, args: object) => primitive('keyboard.press_gated', { key, ...args });
  const panel = await extension.openPanel(page);
  const { results } = await runTurn(
    panel,
    model,
    primitive('a11y.watch'),
    primitive('dom.focus', { locator: { selector: '#doc' } }),
    gated('ArrowRight', { stop: 'until', expect: '^tide$' }),
    gated('ArrowRight', { stop: 'path', expect: ['turns', 'once', 'daily'] }),
    gated('Tab', { stop: 'until', expect: 'Share' }),
    primitive('a11y.events.read', { since: 2 }),
    async () => {
      const opened = page.waitForEvent('dialog');
      await page.evaluate('void setTimeout(() => { window.answer = prompt("Name?") })');
      await opened;
      return primitive('browser.dismiss_dialog', { prompt_text: 'Ada' });
    },
  );
  const values = results.map((result) => JSON.parse(/\{.*\}/.exec(result)?.[0] ?? JSON.stringify(result)));
  expect(values).toMatchObject([
    { watching: true },
    { focused: true },
    { ok: true, stop: 'until', steps_done: 2 },
    { ok: false, halted: true, steps_done: 1, expected: 'once', actual: 'twice' },
    { ok: true, steps_done: 2 },
    { announcements: [{ text: 'turns' }, { text: 'twice' }], focus: 'Share' },
    { dismissed: true },
  ]);
  expect(await page.evaluate('[at, answer]')).toEqual([4, 'Ada']);
  await extension.closePanel(panel);
});

test('a yes to Delete covers one press of it', async ({ debugging: extension, model, site }) => {
  site.pages['/mail'] = '<p>Inbox</p><script>presses = 0; onkeydown = () => presses++</script>';
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/mail'));
  const panel = await extension.openOverlay(page);
  const { results } = await runTurn(
    panel,
    model,
    primitive('keyboard.press', { key: 'Delete', repeat: 5, trusted: true }),
  );
  expect(results[0]).toContain('would do more than was allowed');
  expect(await page.evaluate('presses')).toBe(1);
});
