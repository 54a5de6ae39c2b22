import { expect } from 'vitest';
import { chatIn } from '../../support/chat.ts';
import { commandsIn } from '../browser.ts';
import { serveSites, TIDES } from '../sites.ts';

/** Someone with one tab and the side panel open, and a model that says what it is told to. */
export async function startUser(extension, model) {
  await serveSites(extension.context);
  await extension.setPace(0);
  const page = await extension.openTab(`${TIDES}/`);
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  const command = commandsIn(panel);
  let turns = 0;

  /** Sends a prompt, gives each yes that it needs, and waits for the answer that follows `replies`. */
  async function ask(prompt: object, ...replies) {
    const ending = `That was answer ${++turns}`;
    model.reply(...replies, `${ending} [1].`);
    await command('chat.send', prompt);
    await expect
      .poll(async () => {
        const [yes] = [
          ...(await chat.button('Always allow').all()),
          ...(await chat.button('Allow once').all()),
        ];
        await yes?.click();
        return chat.text();
      })
      .toContain(ending);
    await chat.idle();
  }

  return {
    extension,
    model,
    page,
    panel,
    chat,
    command,
    ask,
    call: (name: string, args: object) =>
      ask({ text: `Use ${name}` }, { toolCalls: [{ name, arguments: args }] }),
    choose: (choice: object, key?: string) =>
      command('models.choose', { choice: { baseUrl: model.baseUrl, id: 'some-model', ...choice }, key }),
    async visit(url: string) {
      await page.goto(url);
      await panel.getByRole('heading', { name: new URL(url).host }).waitFor();
      await command('history.startNew');
    },
  };
}
