// A trained model words each answer anew, so these mostly check what Sidelong makes of it.
import { beforeAll, describe, expect, onTestFinished } from 'vitest';
import { startLlamaServer } from '../real-servers/programs.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { htmlPage } from '../support/sample-pages.ts';
import { trainedGguf } from './trained-gguf.ts';

const CONTEXT_TOKENS = 1024;
let gguf = '';
beforeAll(async () => {
  gguf = await trainedGguf();
});

const CONNECT = {
  async 'llama.cpp'(extension) {
    const server = await startLlamaServer(CONTEXT_TOKENS, gguf);
    onTestFinished(server.close);
    // Too large, so that the server must refuse a prompt.
    await extension.chooseModel(server.baseUrl, {
      provider: 'llamacpp',
      id: 'smollm2-135m.gguf',
      contextTokens: 4 * CONTEXT_TOKENS,
    });
  },
  async wllama(_, panel) {
    const chat = chatIn(panel);
    await chat.button('Built-in reader').click();
    await panel.getByText('Download a model, or add your own').click();
    await panel.getByLabel('A .gguf file on this computer').setInputFiles(gguf);
    await chat.box.waitFor();
    await chat.button('smollm2-135m.gguf').click();
    await chat.button('Edit smollm2-135m.gguf').click();
    await panel.getByLabel('Context (tokens)').fill(String(CONTEXT_TOKENS));
    await chat.button('Save').click();
  },
};

/** The model samples its words, so what depends on them is asked for until it comes. Any error fails at once. */
async function firstSample(sample, isWanted) {
  for (let left = 9; ; left--) {
    const text = await sample();
    if (isWanted.test(text) || !left) return text;
  }
}

describe.each(Object.keys(CONNECT))('%s', (runner) => {
  test('connects, summarizes, answers, stops, and fits a page that is too long', async ({
    extension,
    site,
  }) => {
    const decks = Array.from(
      { length: 150 },
      (_, i) => `<p>Deck ${i} has benches and a wide view of the coast.</p>`,
    );
    site.pages['/long'] = htmlPage(
      'Ferry help',
      decks.toSpliced(100, 0, '<p>The café is called Puffin.</p>').join(''),
    );
    const page = await extension.openTab(site.url('/tides'));
    const panel = await extension.openPanel(page);
    panel.setDefaultTimeout(300_000);
    const chat = chatIn(panel);
    await CONNECT[runner](extension, panel);

    async function answerTo(ask) {
      await ask();
      await chat.button('Retry').waitFor();
      await chat.idle();
      const text = await chat.text();
      await chat.button('New chat').click();
      await chat.button('Summarize this page').waitFor();
      return text;
    }

    // About one summary in five names nothing of the page's body.
    const summary = /(?:moon|sun|sea)\b.*Read all of “How tides work”/is;
    expect(await firstSample(() => answerTo(chat.summarize), summary)).toMatch(summary);
    expect(await answerTo(() => chat.ask('Where does the sea rise by sixteen metres?'))).toMatch(
      /Read all of “How tides work”/,
    );

    // A story may be so short that it ends before Stop.
    async function stopStory() {
      await chat.ask('Write a long story about the sea.');
      await chat.log.locator('.markdown').getByText(/\w/).or(chat.button('Retry')).first().waitFor();
      await chat.button('Stop').evaluateAll((buttons) => buttons[0]?.click());
    }
    expect(await firstSample(() => answerTo(stopStory), /Stopped/)).toMatch(/Stopped/);

    await page.goto(site.url('/long'));
    await chat.button('Summarize this page').waitFor();
    expect(await answerTo(() => chat.ask('What is the café called?'))).toMatch(/Read \d+% of “Ferry help”/);
  });
});
