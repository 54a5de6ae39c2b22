import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { MissingData } from '../missing-data.ts';

const FOLDER = process.env.SIDELONG_PAGES ?? join(import.meta.dirname, '../pages');

/** No script runs. Refusing a page's pictures and style sheets here is far cheaper than aborting each request. */
export const SAVED_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "default-src data: 'unsafe-inline'; script-src 'none'",
};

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
  if (!existsSync(labels)) throw new MissingData('saved pages', FOLDER, 'SIDELONG_PAGES');
  const truth: Record<string, Pick<SavedPage, 'url' | 'type' | 'text'>> = JSON.parse(
    readFileSync(labels, 'utf8'),
  );
  return Object.entries(truth).map(([id, label]) => ({
    id,
    ...label,
    heldOut: createHash('sha256').update(`split:${id}`).digest().readUInt8() % 2 === 1,
  }));
}

export const htmlOf = ({ id }: SavedPage): Buffer => gunzipSync(readFileSync(join(FOLDER, `${id}.html.gz`)));

/** Makes `page` a tab that reaches no network. Gives the function that shows a saved page under its own URL. */
export async function viewerIn(page: Page): Promise<(saved: SavedPage) => Promise<void>> {
  let due: Buffer | undefined;
  await page.route('**/*', (route) => {
    const body = route.request().isNavigationRequest() ? due : undefined;
    if (!body) return route.abort('aborted');
    due = undefined;
    return route.fulfill({ body, headers: SAVED_HEADERS });
  });
  return async (saved) => {
    due = htmlOf(saved);
    await page.goto(saved.url, { waitUntil: 'domcontentloaded', timeout: 120_000 });
    // Lay the page out now, so that no reader is charged for it.
    await page.evaluate('document.documentElement.getBoundingClientRect().height');
  };
}
