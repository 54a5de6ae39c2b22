import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { DEFAULT_REPLY, startModelServer } from '../../tests/servers/model-server.ts';
import { startSite } from '../../tests/servers/site-server.ts';
import { launchChromium } from '../../tests/support/chromium.ts';
import { watchBytes } from '../../tests/support/loaded-bytes.ts';
import { SAMPLE_PAGES } from '../../tests/support/sample-pages.ts';
import type { BenchResult } from '../run.ts';
import { round, sum } from '../statistics.ts';

type Files = Parameters<typeof startSite>[0];

interface Widget {
  markup: string;
  files?: Files;
  /** The name of the button that shows the chat, if it has one. */
  launcher?: string;
}

const served = (type: string, body: string | Uint8Array): Files[string] => ({
  body,
  headers: { 'content-type': type },
});
const json = (value: unknown): Files[string] => served('application/json', JSON.stringify(value));

/** What each peer's endpoint answers, in the form that the peer expects. */
const done = JSON.stringify({ action: { done: { text: DEFAULT_REPLY, success: true } } });
const call = { id: '1', type: 'function', function: { name: 'AgentOutput', arguments: done } };
const ANSWERS = {
  '/answer': json({ text: DEFAULT_REPLY }),
  '/v1/chat/completions': json({
    choices: [{ finish_reason: 'tool_calls', message: { role: 'assistant', tool_calls: [call] } }],
  }),
};

/** A peer that is a library, as Vite builds an app: tree-shaken, minified and split at its dynamic imports. */
async function built(app: string): Promise<Widget> {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    resolve: { dedupe: ['react', 'react-dom'] },
    build: { write: false, rolldownOptions: { input: join(import.meta.dirname, 'apps', app) } },
  });
  return {
    markup: `<script type="module" src="/${output[0].fileName}"></script>`,
    files: Object.fromEntries(
      output.map(({ fileName, code, source }) => [
        `/${fileName}`,
        code ? served('text/javascript', code) : served('text/css', source),
      ]),
    ),
  };
}

async function widgets(baseUrl: string): Promise<Record<string, Widget>> {
  const deepChat = await readFile(
    new URL('../node_modules/deep-chat/dist/deepChat.bundle.js', import.meta.url),
  );
  return {
    sidelong: {
      markup: `<script src="/widget/sidelong.js" data-base-url="${baseUrl}" data-model="m"></script>`,
      launcher: 'Open chat',
    },
    'deep-chat': {
      // Without a font of the page's choosing, it fetches one from Google.
      markup: `<deep-chat style="font-family: system-ui" connect='{"url":"/answer"}'></deep-chat>
        <script type="module" src="/deep-chat.js"></script>`,
      files: { '/deep-chat.js': served('text/javascript', deepChat) },
    },
    'assistant-ui': await built('assistant-ui.tsx'),
    'page-agent': await built('page-agent.ts'),
  };
}

async function measure(
  browser: Browser,
  { markup, files, launcher }: Widget,
): Promise<Record<string, number>> {
  const site = await startSite({ '/': SAMPLE_PAGES['/tides'] + markup, ...ANSWERS, ...files });
  const page = await browser.newPage();
  try {
    const outside: string[] = [];
    await page.route(
      ({ hostname }) => hostname !== '127.0.0.1',
      (route) => outside.push(route.request().url()) && route.abort(),
    );
    const loaded = watchBytes(page);
    const kb = async (): Promise<number> => round(sum(Object.values(await loaded())), 1);

    await page.goto(site.url());
    const withPage = await kb();
    if (launcher) await page.getByRole('button', { name: launcher }).click();
    const box = page.getByRole('textbox').last();
    await box.waitFor();
    const shown = await kb();
    await box.pressSequentially('What makes tides?');
    await box.press('Enter');
    await page.getByText(DEFAULT_REPLY).first().waitFor({ state: 'attached' });
    const answered = await kb();
    if (outside.length) throw new Error(`Refused, and so left out of the count: ${outside.join(', ')}.`);
    return { 'KB with the page': withPage, 'KB to show the chat': shown, 'KB to the first answer': answered };
  } finally {
    await page.close();
    await site.close();
  }
}

/** The gzipped code and styles that a page loads for each chat, which must really answer a question. */
export async function run(): Promise<BenchResult> {
  const [model, browser] = await Promise.all([startModelServer(), launchChromium()]);
  try {
    // Sidelong's answer reads the page first, so that its reader and its tools count too.
    model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: {} }] });
    const table: BenchResult['table'] = [];
    for (const [widget, parts] of Object.entries(await widgets(model.baseUrl))) {
      table.push({ widget, ...(await measure(browser, parts)) });
    }
    return {
      table,
      summary: Object.fromEntries(table.map((row) => [row.widget, row['KB to the first answer']])),
    };
  } finally {
    await Promise.all([browser.close(), model.close()]);
  }
}
