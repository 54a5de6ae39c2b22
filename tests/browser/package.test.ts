import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { bundle } from '../support/bundle.ts';
import { chatIn, gate } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

test('<ChatPanel> keeps its messages, draft and stream through a parent’s renders', async ({
  page,
  model,
  site,
}) => {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(site.url('/tides'));
  await page.addScriptTag({
    content: await bundle(join(import.meta.dirname, '../apps/react-host.tsx'), 'app'),
  });
  const render = (props) =>
    page.evaluate((p) => app.render(p), props && { baseUrl: model.baseUrl, model: 'm', ...props });
  await render({ title: 'First' });
  const chat = chatIn(page);
  await chat.box.waitFor();

  const { hold, release } = gate();
  model.reply({ text: 'Half', hold, rest: ' and whole.' });
  await page.evaluate(() => app.chat.current.send('Hello'));
  await chat.shows('Half');
  await chat.box.fill('A draft');
  await render({ title: 'Second' });
  await page.getByRole('heading', { name: 'Second' }).waitFor();
  await render({});
  await page.getByRole('heading', { name: '127.0.0.1' }).waitFor();
  release();
  await chat.shows('Half and whole.');
  await expect.poll(() => chat.box.inputValue()).toBe('A draft');

  await render(null);
  await expect.poll(() => page.locator('[data-sidelong]').count()).toBe(0);
  expect(errors).toEqual([]);
});

test('the package imports and renders on a server', () => {
  const program = `
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    import * as sidelong from 'sidelong';
    import { ChatPanel } from 'sidelong/react';
    console.log(Object.keys(sidelong).join(), renderToString(createElement(ChatPanel, { className: 'chat' })));`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', program], {
    encoding: 'utf8',
  });
  expect(printed.trim()).toBe('mount,readPage,searchSite <div class="chat"></div>');
});
