import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../../../tests/servers/listen.ts';
import { chatCompletions } from '../../../tests/servers/model-chat.ts';
import { chatIn } from '../../../tests/support/chat.ts';
import { launchExtension } from '../../../tests/support/extension.ts';
import { type Answer, type Model, PATIENCE_MS, type Request, type Side } from '../side.ts';

/** Sidelong hangs up on a silent stream, and a player may think for long. */
const HEARTBEAT_MS = 20_000;
/** Beside the panel, this leaves the page about the 1280 by 720 that Playwright gives it. */
const WINDOW = '--window-size=1660,860';

/** The built extension, used through its side panel. Each approval is answered with "Allow once". */
export async function startSidelong(): Promise<Side> {
  let model: Model;
  let thinking: Promise<Answer> | undefined;
  let chat: ReturnType<typeof chatIn>;
  let callCount = 0;

  const server = await listen(async (incoming, response) => {
    if (incoming.url !== '/v1/chat/completions') return response.writeHead(404).end();
    const request = (await json(incoming)) as Request;
    const send = (frames: string[]): boolean => response.write(frames.join(''));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    send(chatCompletions.start());
    const heartbeat = setInterval(() => send(chatCompletions.start()), HEARTBEAT_MS);
    thinking = model(request);
    const { text = '', calls = [] } = await thinking;
    clearInterval(heartbeat);
    const written = calls.map((call) => ({
      id: `call_${++callCount}`,
      name: call.name,
      arguments: JSON.stringify(call.arguments),
    }));
    if (text) send(chatCompletions.text(text));
    send(chatCompletions.finish({ calls: written, text, length: false }, {}));
    response.end();
  });
  const extension = await launchExtension({ args: [WINDOW] });
  extension.context.setDefaultTimeout(PATIENCE_MS);

  return {
    async open(url): Promise<void> {
      await extension.reset();
      await extension.chooseModel(`${server.origin}/v1`, { contextTokens: 200_000 });
      chat = chatIn(await extension.openPanel(await extension.openTab(url)));
    },

    async work(prompt, asked): Promise<number> {
      model = asked;
      thinking = undefined;
      await chat.ask(prompt);
      for (const deadline = Date.now() + PATIENCE_MS; !thinking; await sleep(100)) {
        if (Date.now() > deadline) throw new Error(`Sidelong made no request:\n${await chat.text()}`);
      }
      const allow = chat.button('Allow once');
      let approvals = 0;
      for (; ; await sleep(200)) {
        await thinking;
        if (!(await allow.or(chat.button('Stop')).count())) return approvals;
        if (!(await allow.count())) continue;
        const button = await allow.first().elementHandle();
        await button.click();
        await button.waitForElementState('hidden');
        approvals++;
      }
    },

    async close(): Promise<void> {
      await Promise.all([extension.close(), server.close()]);
    },
  };
}
