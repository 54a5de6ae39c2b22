import * as z from 'zod/mini';
import type { Tab } from '../../page/pages.ts';
import { evaluate } from '../expression/evaluate.ts';
import type { Projection } from '../map/schema.ts';
import type { SiteAccess } from '../tools/site-access.ts';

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
      { id: 'announcements', selector: '[role=status], [role=alert], output' },
    ],
    projection: {
      language: 'jsonata',
      expression:
        '{ "url": url, "text": $lowercase($trim(records.text)), "lines": [records.lines[box.width > 0].$lowercase($trim($substring(text, 0, 300)))], "announcements": [records.announcements[$ != ""].$trim($)] }',
    },
  },
};

const pageTextSchema = z.object({
  url: z.string(),
  text: z.string(),
  lines: z.array(z.string()),
  announcements: z.array(z.string()),
});

export type PageText = z.infer<typeof pageTextSchema>;

/** The page as a postcondition will see it. One that cannot be read gives only its address. */
export async function readPageText(access: SiteAccess, tab: Tab): Promise<PageText> {
  try {
    const { url, records } = await access.extract(tab, PAGE_TEXT.snapshot.extract);
    return pageTextSchema.parse(
      await evaluate(PAGE_TEXT.snapshot.projection.expression, { url, records }, MAX_BYTES),
    );
  } catch {
    return { url: tab.url, text: '', lines: [], announcements: [] };
  }
}
