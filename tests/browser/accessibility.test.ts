import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

const ANSWER = `## Tides

The Moon pulls the sea [2], which the page calls "a tug of the tides and more" [2]. See [bees](/bees).

| Place | Range |
|---|--:|
| Fundy | 16 m |

\`\`\`js
const period = 12.42; // hours
\`\`\``;

/** Goes through the chat's screens, and checks each. */
async function tour(view, model, refusal) {
  const chat = chatIn(view);
  const check = async (screen) => expect.soft(await faultsIn(view), screen).toEqual([]);
  await chat.box.waitFor();
  await check('empty');

  model.reply({ reasoning: 'Let me look.', text: ANSWER }, { status: 401 });
  await chat.summarize();
  await chat.shows('Fundy');
  await chat.idle();
  await chat.ask('And then?');
  await chat.shows(refusal);
  await chat.log
    .getByText(/^Read /)
    .first()
    .click();
  await check('conversation');

  await chat.button('History').click();
  await view
    .getByRole('button', { name: /^How tides work/ })
    .first()
    .waitFor();
  await check('history');
  await chat.button('Back').click();

  await chat.button('Settings').click();
  await view.getByLabel('Theme').waitFor();
  await check('settings');
}

test('the side panel passes axe on every screen, light and dark, at 320 px', async ({
  extension,
  model,
  site,
}) => {
  await extension.chooseModel(model.baseUrl);
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  await tour(panel, model, 'The key is missing or was refused');
});

test('so does the widget, with its launcher', async ({ page, model, site }) => {
  site.pages['/host'] =
    `${site.pages['/tides']}<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="m"></script>`;
  await page.goto(site.url('/host'));
  await chatIn(page).button('Open chat').waitFor();
  expect(await faultsIn(page, '[data-sidelong]')).toEqual([]);
  await chatIn(page).button('Open chat').click();
  await tour(page, model, 'The assistant is not available right now');
});

test('so do the options page and the popup', async ({ extension }) => {
  for (const path of ['options/index.html', 'popup/index.html']) {
    const page = await extension.openTab(extension.url(path));
    await page.getByLabel('Theme').waitFor({ state: 'attached' });
    expect.soft(await faultsIn(page), path).toEqual([]);
  }
});
