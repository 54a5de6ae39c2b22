import * as z from 'zod/mini';
import { sleep } from '../../lib/base/async.ts';
import { samePage } from '../../lib/base/url.ts';
import type { Passage } from '../../lib/features/reading/content/content.ts';
import { textFragmentUrl } from '../../lib/features/reading/content/text-fragment.ts';
import { revealPassage } from '../../lib/features/reading/this-page/document.ts';
import type { WidgetContext } from './context.ts';

const noteSchema = z.object({ url: z.string(), markdown: z.string(), seconds: z.optional(z.number()) });

/** A page that draws itself with a script shows its text some time after it has loaded. */
const WAITS_MS = [0, 300, 700, 1500, 3000];

export async function reveal(passage: Passage, { makeWay }: WidgetContext): Promise<boolean> {
  const shown = await revealPassage(passage);
  if (shown) makeWay();
  return shown;
}

/** Goes to another page of this site, whose widget then shows the passage. */
export async function visit(url: string, passage: Passage, widget: WidgetContext): Promise<boolean> {
  const isPrivate = (await widget.session).store.getState().state?.private;
  // A PDF has no widget, and a private chat ends with its page.
  if (new URL(url).origin !== location.origin || passage.page !== undefined || isPrivate) return false;
  widget.notes.leaving.passage = () => ({ ...passage, url });
  // The browser finds the passage by this address on a page that has no widget.
  location.assign(textFragmentUrl(url, passage));
  return true;
}

export async function arrive(widget: WidgetContext): Promise<void> {
  const { url, ...passage } = noteSchema.parse(widget.notes.arrived.passage);
  // The server may have redirected, so only the right address is worth waiting at.
  for (const ms of samePage(url, location.href) ? WAITS_MS : WAITS_MS.slice(0, 2)) {
    await sleep(ms, widget.lifetime);
    if (await reveal(passage, widget)) return;
  }
}
