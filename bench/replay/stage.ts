import { extname } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConsoleMessage, Locator, Page } from 'playwright-core';
import { listen } from '../../tests/servers/listen.ts';
import { alter, rename, type Variant } from './changes.ts';
import type { App, Move, Received } from './task.ts';

const TYPES = { '.js': 'text/javascript', '.css': 'text/css' };
const SLOW_MS = 500;
/** As long as a taught step waits. */
const BASELINE_WAIT_MS = 8000;

export interface Stage {
  /** Each input that the page has had since it was loaded. */
  inputs: string[];
  state(): Promise<string>;
  load(variant: Variant): Promise<void>;
  /** Gives the CSS path of each element, as DevTools' "Copy selector" would write it. */
  demonstrate(moves: Move[], ready?: () => Promise<void>): Promise<string[]>;
  followPaths(moves: Move[], paths: string[]): Promise<void>;
  close(): Promise<void>;
}

/** An app on an origin of its own, shown in `page` and started afresh for each run. */
export async function startStage(app: App, page: Page): Promise<Stage> {
  let variant: Variant;
  const received: Received = [];
  const inputs: string[] = [];
  const server = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://app');
    received.push({ method: request.method, path: request.url, body: await text(request) });
    let body = await app.serve(pathname, request);
    if (body === undefined) return response.writeHead(404).end();
    if (variant.change === 'names') body = rename(body, pathname, app.names, variant.seed);
    if (variant.change === 'slow' && !extname(pathname)) await sleep(SLOW_MS);
    // tsx wraps named functions in a helper that the page lacks.
    const script = `<script>var __name = (f) => f; (${alter})(${JSON.stringify(variant)})</script>`;
    response.writeHead(200, { 'content-type': `${TYPES[extname(pathname)] ?? 'text/html'}; charset=utf-8` });
    response.end(extname(pathname) ? body : body.replace('<head>', () => `<head>${script}`));
  });
  const log = (message: ConsoleMessage): unknown =>
    message.text().startsWith('input ') && inputs.push(message.text().slice(6));
  page.on('console', log);

  function locate({ css, row }: Move): Locator {
    const has = page.getByText(row ?? '', { exact: true });
    return (row ? page.locator(app.rows).filter({ has }).first() : page).locator(css);
  }

  /** With real input events. */
  async function perform({ act, text }: Move, element: Locator, timeout?: number): Promise<void> {
    if (act === 'press') return element.press(text, { timeout });
    if (act !== 'type' && act !== 'choose') return element[act]({ timeout });
    await element.waitFor({ timeout });
    await (act === 'type' ? element.selectText({ timeout }) : element.focus({ timeout }));
    await page.keyboard.type(text);
  }

  return {
    inputs,
    state: async () => app.state(page, received),
    async load(next: Variant): Promise<void> {
      variant = next;
      await page.goto(`${server.origin}/`);
      received.length = inputs.length = 0;
    },
    async demonstrate(moves, ready): Promise<string[]> {
      const paths: string[] = [];
      for (const move of moves) {
        await locate(move).waitFor();
        await ready?.();
        paths.push(await locate(move).evaluate(cssPath));
        await perform(move, locate(move));
      }
      return paths;
    },
    async followPaths(moves: Move[], paths: string[]): Promise<void> {
      for (const [at, move] of moves.entries())
        await perform(move, page.locator(paths[at]).first(), BASELINE_WAIT_MS);
    },
    async close(): Promise<void> {
      page.off('console', log);
      await server.close();
    },
  };
}

function cssPath(element: Element): string {
  const parts: string[] = [];
  for (let at = element; at !== document.body; at = at.parentElement) {
    if (at.id) return [`#${CSS.escape(at.id)}`, ...parts].join(' > ');
    const siblings = [...at.parentElement.children];
    const alike = siblings.filter((each) => each !== at && each.localName === at.localName);
    const telling = [...at.classList].some((name) => !alike.some((each) => each.classList.contains(name)));
    const classes = [...at.classList].map((name) => `.${CSS.escape(name)}`).join('');
    parts.unshift(
      at.localName + (alike.length ? (telling ? classes : `:nth-child(${siblings.indexOf(at) + 1})`) : ''),
    );
  }
  return ['body', ...parts].join(' > ');
}
