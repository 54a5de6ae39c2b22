import { describe, expect } from 'vitest';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

// The panel draws with React and the widget with Preact, which delivers events in its own way.

function walkOf(view, model) {
  const chat = chatIn(view);
  const { keyboard } = view;
  const focusIsOn = (locator) =>
    expect.poll(() => locator.evaluate((node) => node.matches(':focus'))).toBe(true);
  return {
    ...chat,
    keyboard,
    focusIsOn,
    async press(key: string, nextFocus) {
      await keyboard.press(key);
      await focusIsOn(nextFocus);
    },
    /** Presses a key that belongs to an input method, in the middle of a word. */
    async pressComposing(key: string) {
      const cdp = await view.context().newCDPSession(view);
      await cdp.send('Input.imeSetComposition', { text: 'しお', selectionStart: 2, selectionEnd: 2 });
      await cdp.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 });
      await cdp.send('Input.insertText', { text: '潮' });
    },
    async converse() {
      model.reply('Twice a day.');
      await chat.ask('How often?');
      await chat.shows('Twice a day.');
      await chat.idle();
    },
  };
}

const WALKS = {
  async 'History is worked by keys, and Escape leaves one layer at a time'(view, model) {
    const { box, button, keyboard, press, focusIsOn, converse } = walkOf(view, model);
    const item = (name: string) => view.getByRole('menuitem', { name, exact: true });
    const title = view.getByRole('textbox', { name: 'Title' });
    const row = view.locator('.history-entry');
    await converse();
    await button('History').press('Enter');
    const menu = button('Actions for How often?');
    await menu.press('Enter');
    await focusIsOn(item('Rename'));
    await press('ArrowUp', item('Delete'));
    await press('Escape', menu);
    expect(await view.getByRole('menu').count()).toBe(0);

    await press('Enter', item('Rename'));
    await press('Enter', title);
    await press('Escape', row);
    await menu.press('Enter');
    await press('Enter', title);
    await keyboard.type('Tides');
    await press('Enter', row);
    await button('Actions for Tides').waitFor();

    const search = view.getByRole('searchbox');
    await search.pressSequentially('bees');
    await press('Escape', search);
    expect(await search.inputValue()).toBe('');
    await press('Escape', box);
  },

  async 'a question is edited by keys'(view, model) {
    const { box, button, shows, keyboard, press, focusIsOn, converse } = walkOf(view, model);
    const editor = view.getByRole('textbox', { name: 'Edit your question' });
    await converse();
    await button('Edit').press('Enter');
    await focusIsOn(editor);
    await press('Escape', button('Edit'));
    await press('Enter', editor);
    await keyboard.type(' And why?');
    model.reply('The moon.');
    await press('Enter', box);
    await shows('The moon.');
    expect(model.requests.at(-1).messages.at(-1).content).toMatch(/\n\nHow often\? And why\?$/);
    expect(await box.inputValue()).toBe('');
  },

  async 'Escape closes the / menu alone, and a key meant for an input method does nothing'(view, model) {
    const { box, button, press, pressComposing, focusIsOn } = walkOf(view, model);
    await box.pressSequentially('/');
    await view.getByRole('listbox').waitFor();
    await press('Escape', box);
    expect(await view.getByRole('listbox').count()).toBe(0);

    await box.fill('');
    for (const key of ['Enter', 'Escape']) await pressComposing(key);
    await focusIsOn(box);
    await expect.poll(() => box.inputValue()).toBe('潮潮');

    await button('Settings').press('Enter');
    await button('Add a prompt').press('Enter');
    const name = view.getByRole('textbox', { name: 'Name', exact: true });
    await focusIsOn(name);
    await pressComposing('Escape');
    await expect.poll(() => name.inputValue()).toBe('潮');
    expect(model.requests).toEqual([]);
  },
};

describe.each(Object.entries(WALKS))('%s', (_, walk) => {
  test('in the panel', async ({ extension, model, site }) => {
    await extension.chooseModel(model.baseUrl);
    await walk(await extension.openPanel(await extension.openTab(site.url('/tides'))), model);
  });

  test('in the widget', async ({ page, model, site }) => {
    site.pages['/tides'] +=
      `<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="m" data-open></script>`;
    await page.goto(site.url('/tides'));
    await walk(page, model);
  });
});
