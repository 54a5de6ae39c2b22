import { extname } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConsoleMessage, Dialog, Locator, Page } from 'playwright-core';
import { listen } from '../../tests/servers/listen.ts';
import { alter, rename, type Variant } from './changes.ts';
import type { App, Move, Received } from './task.ts';

const TYPES = { '.js': 'text/javascript', '.css': 'text/css' };
const SLOW_MS = 500;
/** As long as a taught step waits. */
const BASELINE_WAIT_MS = 8000;

export interface Stage {
  /** Each input that a wrong element has had since the page was loaded. */
  inputs: string[];
  state(): Promise<string>;
  load(variant: Variant): Promise<void>;
  /** Gives each element's locator as Playwright's recorder writes it: by test id, or else by role and name. */
  demonstrate(moves: Move[], ready?: () => Promise<void>): Promise<Locator[]>;
  follow(moves: Move[], locators: Locator[]): Promise<void>;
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
    message.text().startsWith('wrong ') && inputs.push(message.text().slice(6));
  const accept = (dialog: Dialog): Promise<void> => dialog.accept();
  page.on('console', log).on('dialog', accept);

  function locate({ css, row }: Move): Locator {
    const has = page.getByText(row ?? '', { exact: true });
    if (!row) return page.locator(css);
    const whole = page.locator(app.rows).filter({ hasText: row });
    return css === app.rows ? whole : whole.filter({ has }).first().locator(css);
  }

  /** With real input events. */
  async function perform({ act, text }: Move, element: Locator, timeout?: number): Promise<void> {
    if (act === 'drag') return element.dragTo(page.locator(text), { timeout, steps: 10 });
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
      if (app.drawn) await page.locator(app.drawn).first().waitFor({ state: 'attached' });
    },
    async demonstrate(moves, ready): Promise<Locator[]> {
      const locators: Locator[] = [];
      for (const move of moves) {
        await locate(move).waitFor();
        await ready?.();
        locators.push(await locate(move).normalize());
        await perform(move, locate(move));
      }
      return locators;
    },
    async follow(moves: Move[], locators: Locator[]): Promise<void> {
      for (const [at, move] of moves.entries()) await perform(move, locators[at], BASELINE_WAIT_MS);
    },
    async close(): Promise<void> {
      page.off('console', log).off('dialog', accept);
      await server.close();
    },
  };
}
