import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { validate } from '../../base/validate.ts';
import { folderOf, pathOf } from '../site-maps/index.ts';
import type { Workspace } from '../workspace/index.ts';
import { itemList } from './item-list.ts';
import { dataOf, readPart } from './parts.ts';

const text = z.optional(z.string());
const size = { width: z.optional(z.number()), height: z.optional(z.number()) };
const content = { html_source: text, css_sources: z.optional(z.array(z.string()).check(z.maxLength(20))) };

/** The arguments by which a map names a stored report's files in place of its `html`. */
export const sourcesSchema = z.object({ overlay_source: text, items_source: text, ...content });

/** What is read of an `*.overlay.json`. */
const overlaySchema = z.object({
  ...content,
  title: text,
  source: z.catch(z.optional(z.object({ html: text })), undefined),
  source_items: text,
  categories: z.optional(z.array(z.string())),
  rendering: z.optional(z.object(size)),
  overlay_open: z.optional(z.object({ arguments: z.optional(z.object({ title: text, ...size })) })),
});

type Sources = z.infer<typeof sourcesSchema>;
type Overlay = z.infer<typeof overlaySchema>;
type Files = Pick<Workspace, 'read'>;

export function hasSources({ overlay_source, items_source, html_source }: Sources): boolean {
  return Boolean(overlay_source || items_source || html_source);
}

async function htmlOf(files: Files, given: Sources, overlay: Overlay): Promise<string> {
  const read = async (path: string): Promise<string> => (await readPart(files, pathOf(path))).text;
  const own = overlay.source?.html;
  const beside = own?.includes('/') === false ? folderOf(given.overlay_source ?? '') + own : own;
  const page = given.html_source ?? overlay.html_source ?? beside;
  if (page) {
    const sheets = await Promise.all((given.css_sources ?? overlay.css_sources ?? []).map(read));
    // A style sheet must not be able to end its element.
    return (
      (await read(page)) + sheets.map((css) => `<style>${css.replaceAll('<', '\\3c ')}</style>`).join('')
    );
  }
  const items = given.items_source ?? overlay.source_items;
  if (items) return itemList(dataOf(await readPart(files, pathOf(items))), overlay.categories ?? []);
  throw new SidelongError(
    'invalid_input',
    `${given.overlay_source} names no html_source, source.html or source_items.`,
  );
}

/** A stored report as the arguments of an inline one, which runs no script. */
export async function readSources(files: Files, given: Sources): Promise<Record<string, unknown>> {
  const path = given.overlay_source && pathOf(given.overlay_source);
  const overlay = path ? validate(overlaySchema, dataOf(await readPart(files, path)), path) : {};
  const { title, rendering, overlay_open } = overlay;
  return { title, ...rendering, ...overlay_open?.arguments, html: await htmlOf(files, given, overlay) };
}
