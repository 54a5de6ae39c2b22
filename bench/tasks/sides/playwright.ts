import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ensureChromium } from '../../../scripts/ensure-chromium.ts';
import { LOOPBACK_ONLY } from '../../../tests/support/chromium.ts';
import { packageFile } from '../packages.ts';
import { type Message, PATIENCE_MS, type Request, type Side } from '../side.ts';

/** The server has no instructions on how to work, so these give the same advice as Sidelong's. */
const SYSTEM =
  "You are an assistant that does tasks in the user's browser with the tools given. The page that the user " +
  'means is already open. Make all the calls you can foresee at once: they run in order. You cannot open the ' +
  'files that results link to, so end your calls with one that looks at the page if you need to see it. ' +
  'Report only what you saw.';

type Part = { text?: string; data?: string; mimeType?: string };

/** Playwright's MCP server under a plain agent loop, which sends the whole history each time. */
export async function startPlaywright(): Promise<Side> {
  const folder = await mkdtemp(join(tmpdir(), 'playwright-mcp-'));
  const launchOptions = { executablePath: ensureChromium(), args: LOOPBACK_ONLY };
  await writeFile(
    join(folder, 'config.json'),
    JSON.stringify({ browser: { launchOptions }, timeouts: { action: 10_000, navigation: PATIENCE_MS } }),
  );
  const client = new Client({ name: 'bench', version: '1' });
  const args = ['--config=config.json', '--headless', '--isolated', '--no-sandbox', '--idle-timeout=0'];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [packageFile('@playwright/mcp/cli.js'), ...args],
      cwd: folder,
    }),
    { timeout: PATIENCE_MS },
  );
  const tools: Request['tools'] = (await client.listTools()).tools.map((tool) => ({
    type: 'function',
    function: { name: tool.name, description: tool.description, parameters: tool.inputSchema },
  }));

  const call = (name: string, values: Record<string, unknown> = {}): Promise<Part[]> =>
    client.callTool({ name, arguments: values }, undefined, { timeout: 2 * PATIENCE_MS }).then(
      ({ content }) => content as Part[],
      (error) => [{ text: String(error) }],
    );

  return {
    async open(url): Promise<void> {
      await call('browser_close');
      const [{ text }] = await call('browser_navigate', { url });
      if (!text.includes('Page URL')) throw new Error(text);
    },

    async work(prompt, model): Promise<number> {
      const messages: Message[] = [
        { role: 'system', content: SYSTEM },
        { role: 'user', content: prompt },
      ];
      for (;;) {
        const { text = null, calls = [] } = await model({ messages, tools });
        if (!calls.length) return 0;
        const asked: Message = { role: 'assistant', content: text, tool_calls: [] };
        const results: Message[] = [];
        const pictures: { image_url: { url: string } }[] = [];
        for (const { name, arguments: values } of calls) {
          const id = `call_${messages.length + results.length}`;
          asked.tool_calls.push({
            id,
            type: 'function',
            function: { name, arguments: JSON.stringify(values) },
          });
          const parts = await call(name, values);
          results.push({
            role: 'tool',
            tool_call_id: id,
            content: parts.flatMap((p) => p.text ?? []).join('\n'),
          });
          for (const { data, mimeType } of parts) {
            if (data) pictures.push({ image_url: { url: `data:${mimeType};base64,${data}` } });
          }
        }
        messages.push(asked, ...results);
        if (pictures.length) messages.push({ role: 'user', content: pictures });
      }
    },

    async close(): Promise<void> {
      await client.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
