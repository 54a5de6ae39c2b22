import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { chatIn } from './chat.ts';

export const html = (body: string) => `<!doctype html><meta charset="utf-8"><title>Walks</title>${body}`;

export const WALKS =
  html(`<style>li button{display:none} li:hover button{display:inline}</style><h1>Walks</h1>
<form><label>Place <input name="place"></label><label>Pace <select><option>Easy<option>Brisk</select></label>
<button id="add">Add</button></form><ul></ul>
<script>
  const form = document.forms[0];
  const add = (place, pace) => {
    const row = document.querySelector('ul').appendChild(document.createElement('li'));
    row.innerHTML = '<b></b> <i></i> <button>Drop</button>';
    row.children[0].textContent = place;
    row.children[1].textContent = pace;
    row.children[2].onclick = () => row.remove();
  };
  for (const place of ['Iona', 'Skye', 'Skye north']) add(place, 'Easy');
  form.onsubmit = (event) => { event.preventDefault(); add(form[0].value, form[1].value); form.reset(); };
</script>`);

/** What an action gives once its postcondition holds. */
export const CONFIRMED = /^Done\.$/;

/** A tab on `home` with the chat beside it, and what a user does there to teach. */
export async function open(extension, site, home: string, { inOverlay = false } = {}) {
  site.pages['/'] = home;
  const page = await extension.openTab(site.url());
  const panel = await (inOverlay ? extension.openOverlay(page) : extension.openPanel(page));
  const chat = chatIn(panel);
  const recording = () => page.locator('[data-sidelong=recording]').waitFor();
  const steps = () => panel.getByRole('list', { name: 'Steps' }).getByRole('listitem').allInnerTexts();
  return {
    page,
    panel,
    chat,
    steps,
    recording,
    walks: () => page.locator('li b').allInnerTexts(),
    async teach() {
      await chat.button('Teach an action').click();
      await recording();
    },
    async finish(count: number) {
      await expect.poll(steps).toHaveLength(count);
      await chat.button('Finish').click();
      await chat.button('Try it').waitFor();
    },
    async save(name: string) {
      await panel.getByLabel('Name', { exact: true }).fill(name);
      await chat.button('Save').click();
      await panel.getByRole('form', { name }).waitFor();
    },
    async run(values: Record<string, string> = {}) {
      for (const [label, value] of Object.entries(values))
        await panel.getByLabel(label, { exact: true }).fill(value);
      await chat.button('Run').click();
      await chat.button('Allow once').click();
    },
    async point(button: string, target) {
      await chat.button(button).click();
      await page.locator('[data-sidelong=recording][data-mode=point]').waitFor();
      await target.click();
      await page.locator('[data-sidelong=recording][data-mode=point]').waitFor({ state: 'detached' });
    },
    stored: async () => JSON.stringify(await extension.stored()),
  };
}

export async function exported(panel, name: string) {
  const download = panel.waitForEvent('download');
  await panel.getByRole('button', { name }).click();
  return readFile(await (await download).path(), 'utf8');
}
