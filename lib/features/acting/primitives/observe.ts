import * as z from 'zod/mini';
import { rare } from '../../../base/rare.ts';
import { frame, locator, phrase, scope, selector, textFilter } from '../../../page/locate/schema.ts';
import { listShapeSchema, spotSchema } from '../../../page/locate/target.ts';
import { type Definition, limit, ref } from './definition.ts';

const names = z.array(z.string()).check(z.maxLength(50));
const inFrame = { frame: rare(z.optional(frame)) };
const matching = {
  ...textFilter,
  ...inFrame,
  max_matches: limit(50, 200),
  max_payload_bytes: rare(limit(16_000, 1_000_000)),
};
/** Nothing is pushed to a caller, so every mode but "off" keeps announcements to be read. */
const delivery = z.optional(z.string().check(z.maxLength(40)));
const deliveries = z.object({ assertive: delivery, polite: delivery });

/** The primitives that leave the page as it is, though they may scroll to what they read. */
export const observing = {
  'page.snapshot': {
    justify: false,
    description: 'Outline the page, with a [ref] for each control. Narrow it by ref or query.',
    args: z.object({
      ref,
      query: z.optional(phrase),
      max_chars: rare(limit(8000, 50_000)),
      wide_chars: rare(limit(0, 50_000)),
      marks: rare(z.optional(z.boolean())),
    }),
  },
  'page.info': { description: 'Get the URL and title.', args: z.object({}) },
  'locator.element_info': {
    description: 'Find an element and scroll to it.',
    args: z.object({ locator, auto_scroll: rare(z._default(z.boolean(), true)) }),
  },
  'locator.wait_for': {
    description: 'Wait for an element.',
    args: z.object({
      locator,
      state: z._default(z.enum(['visible', 'attached', 'hidden']), 'visible'),
      timeout_ms: limit(1000, 30_000),
    }),
  },
  'locator.text_content': {
    description: "Read an element's text.",
    args: z.object({ locator }),
  },
  'locator.value': { description: "Read a field's value.", args: z.object({ locator }) },
  'a11y.query': {
    bare: true,
    description: 'Find an element by role and name, with its value and state.',
    args: z
      .object({ role: z.optional(z.string()), name: z.optional(phrase), name_contains: z.optional(phrase) })
      .check(z.refine((query) => Object.values(query).some(Boolean), { error: 'give a role or a name' })),
  },
  'a11y.announcements_subscribe': {
    bare: true,
    description: "Start to keep what the page's live regions announce.",
    args: deliveries,
  },
  'a11y.announcements_configure': {
    bare: true,
    description: 'Set a kind of announcement to "off" or "buffer".',
    args: deliveries,
  },
  'a11y.events.read': {
    bare: true,
    description: 'Read the announcements kept, and what has the focus.',
    args: z.object({ since: z.optional(z.number()), limit: limit(50, 200) }),
  },
  'dom.observe.visible': {
    description: 'List the matching elements in view.',
    args: z.object({ selector: z.optional(selector), ...matching }),
  },
  'dom.observe.attributes': {
    description: 'Read attributes of matching elements, hidden ones too. "text" is their text.',
    args: z.object({ selector, attributes: names, ...matching }),
  },
  'dom.list_sections': {
    description: "List the page's sections.",
    args: z.object({
      selector: rare(z._default(selector, "section,[role='region']")),
      heading_selector: rare(z._default(selector, "h1,h2,h3,h4,h5,h6,[role='heading']")),
      item_selector: rare(z._default(selector, 'a[href],button')),
      ...textFilter,
      ...inFrame,
      max_sections: rare(limit(100, 500)),
      max_heading_length: rare(limit(120, 1000)),
    }),
  },
  'dom.snapshot_text': {
    description: 'Read the rendered text under a selector.',
    args: z.object({ selector: z._default(selector, 'body'), ...inFrame, max_chars: limit(12_000, 200_000) }),
  },
  'dom.lines': {
    description: 'For taught actions and watches: the lines of text of the page, or of a spot.',
    args: z.object({
      spot: z.optional(spotSchema),
      list: z.optional(z.boolean()),
      mark: z.optional(z.boolean()),
    }),
  },
  'browser.extract_elements': {
    bare: true,
    description: 'Extract fields from the items in view.',
    args: z.object({
      item_selector: selector,
      fields: z
        .array(
          z.object({
            name: z.string(),
            selector: z._default(selector, ':scope'),
            attribute: z.optional(z.string()),
            attributes: rare(z.optional(names)),
          }),
        )
        .check(z.maxLength(50)),
      scope: rare(z.optional(scope)),
      taught: rare(z.optional(listShapeSchema)),
    }),
  },
} satisfies Record<string, Definition>;
