import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { makeDebuggerBuild } from '../../scripts/debugger-build.ts';
import { primitive, runTurn } from '../support/agent.ts';
import { launchExtension } from '../support/extension.ts';
import { test } from '../support/fixtures.ts';

test('the debugger build adds trusted input, the accessibility tree and JavaScript', async ({
  model,
  site,
}) => {
  const dist = await mkdtemp(join(tmpdir(), 'sidelong-debugger-'));
  await makeDebuggerBuild(join(import.meta.dirname, '../../extension/dist'), dist);
  const extension = await launchExtension({ dist });
  onTestFinished(() => extension.close().then(() => rm(dist, { recursive: true })));
  site.pages['/app'] = `<input id="note" aria-label="Note" oninput="if (value.endsWith('!')) pin.focus()">
    <input id="pin" type="password"><input aria-label="Card number" value="4242 1"><p>Drop here</p>
    <div data-sidelong><button>Private</button></div>
    <script>seen = []; for (const type of ['mousedown', 'mouseup']) addEventListener(type, (e) => e.isTrusted && seen.push(e.target.localName))</script>`;
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/app'));
  const { x, y } = await page.getByText('Private').boundingBox();
  const trusted = (name: string, args: object) => primitive(name, { ...args, trusted: true });
  const { results } = await runTurn(
    await extension.openPanel(page),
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
});
