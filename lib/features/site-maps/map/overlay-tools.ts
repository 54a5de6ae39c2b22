import * as z from 'zod/mini';
import { described } from '../../../tools/arguments.ts';
import { parametersOf } from '../../../tools/parameters.ts';
import type { ToolInfo } from '../../../tools/tool.ts';

const optionalText = z.optional(z.string());
const listedFile = z.looseObject({ scope: optionalText, path: z.string() });

/** The model is shown one of the forms that are accepted. */
const shownAs = (form: z.ZodMiniType, description?: string): z.ZodMiniType =>
  z.optional(z.unknown().check(z.meta({ ...parametersOf({ args: form }), description })));

/** The rest is checked once the stored report's own fields have been added. */
const args = z.looseObject({
  title: optionalText,
  html: described(optionalText, 'Scripts are removed. Give this or template.'),
  template: shownAs(listedFile, 'Saved HTML, whose script reads JSON from [data-actions-json-overlay-data]'),
  data: shownAs(listedFile, 'Saved JSON. Saving it again refreshes the view.'),
  width: z.optional(z.number()),
  height: z.optional(z.number()),
  launchers: described(
    z.optional(
      z.array(
        z.looseObject({
          id: z.string(),
          label: optionalText,
          selector: optionalText,
          text_contains: optionalText,
          url_contains: optionalText,
        }),
      ),
    ),
    'Buttons beside elements of the page that reopen it',
  ),
});

/** The format's tools for overlays. The `reports` feature runs them. */
export const OVERLAY_TOOLS = {
  open: {
    name: 'overlay.open',
    description:
      'Show a report or dashboard in a window over the page. It has no network, so no remote images.',
    args,
    readsWorkspace: true,
  },
  register: {
    name: 'overlay.register_launcher',
    description: 'Add buttons to the page that open a report, without opening it now.',
    args,
    readsWorkspace: true,
  },
  close: { name: 'overlay.close', description: 'Close the report.', args: z.object({}) },
} satisfies Record<string, ToolInfo>;
