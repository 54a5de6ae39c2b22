import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';

const FOLDER = process.env.SIDELONG_PAGES ?? join(import.meta.dirname, '../../../shared/fixtures/pages');

/** Refusing a page's pictures and style sheets here is far cheaper than aborting each request. */
const INLINE_ONLY = "default-src data: 'unsafe-inline'";

export interface SavedPage {
  id: string;
  url: string;
  type: string;
  /** The labelled main content. */
  text: string;
  /** Half of the pages, by a hash of the id. Nothing may be tuned on them. */
  heldOut: boolean;
}

export function savedPages(): SavedPage[] {
  const labels = join(FOLDER, 'truth.json');
  if (!existsSync(labels))
    throw new Error(`No saved pages in ${FOLDER}. Set SIDELONG_PAGES to their folder.`);
  const truth: Record<string, Pick<SavedPage, 'url' | 'type' | 'text'>> = JSON.parse(
    readFileSync(labels, 'utf8'),
  );
  return Object.entries(truth).map(([id, label]) => ({
    id,
    ...label,
    heldOut: createHash('sha256').update(`split:${id}`).digest().readUInt8() % 2 === 1,
  }));
}

/** A tab that runs no page scripts and reaches no network. `show` serves a saved page under its own URL. */
export async function openViewer(
  browser: Browser,
): Promise<{ page: Page; show(saved: SavedPage): Promise<void> }> {
  const context = await browser.newContext({
    javaScriptEnabled: false,
    viewport: { width: 1280, height: 800 },
  });
  const page = await context.newPage();
  let due: Buffer | undefined;
  await page.route('**/*', (route) => {
    const body = route.request().isNavigationRequest() ? due : undefined;
    if (!body) return route.abort('aborted');
    due = undefined;
    return route.fulfill({
      body,
      contentType: 'text/html; charset=utf-8',
      headers: { 'content-security-policy': INLINE_ONLY },
    });
  });
  return {
    page,
    async show({ id, url }): Promise<void> {
      due = gunzipSync(readFileSync(join(FOLDER, `${id}.html.gz`)));
      await page.goto(url, { waitUntil: 'domcontentloaded', timeout: 120_000 });
      // Lay the page out now, so that no reader is charged for it.
      await page.evaluate('document.documentElement.getBoundingClientRect().height');
    },
  };
}
