import * as z from 'zod/mini';
import { isObject } from '../../../base/json.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { Extractor } from '../../../page/field-schema.ts';
import { evaluate, type Projection, type SiteAccess } from '../../site-maps/index.ts';

const MAX_BYTES = 1_000_000;

/** What the postconditions of taught actions look at. */
export const PAGE_TEXT: Projection = {
  name: 'taught.page',
  description: 'The text of the page, for the postconditions of taught actions.',
  snapshot: {
    version: 1,
    source: 'dom',
    extract: [
      { id: 'text', selector: 'body', many: false },
      {
        id: 'lines',
        xpath: '//body//*[text()[normalize-space()]]',
        fields: { text: {}, box: { property: 'boundingClientRect' } },
      },
    ],
    projection: {
      language: 'jsonata',
      expression:
        '{ "url": url, "text": $lowercase($trim(records.text)), "lines": [records.lines[box.width > 0].$lowercase($trim($substring(text, 0, 300)))] }',
    },
  },
};

/** What may be suggested as a check, besides the projection's lines. */
const SIGNS: Extractor[] = [
  { id: 'announcements', selector: '[role=status], [role=alert], output' },
  { id: 'headings', selector: 'h1, h2, h3, h4, [role=heading]' },
];

const texts = z.array(z.string());
const pageTextSchema = z.object({
  url: z.string(),
  text: z.string(),
  lines: texts,
  announcements: texts,
  headings: texts,
});

export type PageText = z.infer<typeof pageTextSchema>;

/** The page as a postcondition will see it. One that cannot be read gives only its address. */
export async function readPageText(access: SiteAccess, tab: Tab): Promise<PageText> {
  const { extract, projection } = PAGE_TEXT.snapshot;
  try {
    const { url, records } = await access.extract(tab, [...extract, ...SIGNS]);
    const state = await evaluate(projection.expression, { url, records }, MAX_BYTES);
    return pageTextSchema.parse({ ...records, ...(isObject(state) && state) });
  } catch {
    return { url: tab.url, text: '', lines: [], announcements: [], headings: [] };
  }
}
