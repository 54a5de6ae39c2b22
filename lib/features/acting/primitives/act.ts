import * as z from 'zod/mini';
import { rare } from '../../../base/rare.ts';
import { locator, phrase, point, scope, selector, target } from '../../../page/locate/schema.ts';
import { pointIn } from './coordinates.ts';
import {
  type ActingDefinition,
  aim,
  answer,
  content,
  limit,
  modifiers,
  REF,
  ref,
  trusted,
} from './definition.ts';
import { gateArgs } from './gate.ts';

const spot = { ...aim, x: z.optional(z.number()), y: z.optional(z.number()) };
const dragEnd = z.pipe(
  z.transform((end) =>
    typeof end !== 'string' ? end : (pointIn(end) ?? (REF.test(end) ? { ref: end } : end)),
  ),
  z.union([point, target]),
);
/** A question that the step is known to raise, and that is answered with OK. */
const dialog = rare(
  z.optional(
    z.object({ kind: z.enum(['confirm', 'prompt']), message: phrase, text: z._default(phrase, '') }),
  ),
);
const fieldValue = z.union([z.boolean(), content, z.array(phrase).check(z.maxLength(100))]);
const typing = { ...aim, text: content, mode: z._default(z.enum(['append', 'replace']), 'append') };

/** The primitives whose effect a page could notice. */
export const actingPrimitives = {
  'pointer.click': {
    description: 'Click a ref or a point.',
    args: z.object({
      ...spot,
      button: rare(z._default(z.enum(['left', 'middle', 'right']), 'left')),
      count: limit(1, 20),
      modifiers,
      answer,
      dialog,
      trusted,
    }),
    access: 'interact',
    summary: 'Click {target}',
    paced: true,
  },
  'pointer.double_click': {
    description: 'Double-click a ref or a point.',
    args: z.object({ ...spot, answer }),
    access: 'interact',
    summary: 'Double-click {target}',
    paced: true,
  },
  'pointer.move': {
    description: 'Hover over a ref or a point.',
    args: z.object(spot),
    access: 'observe',
    summary: 'Point at {target}',
    paced: true,
  },
  'pointer.drag': {
    description: 'Drag from a ref or point to another.',
    args: z.object({
      from: dragEnd,
      to: dragEnd,
      points: rare(z._default(z.array(point).check(z.maxLength(100)), [])),
      steps: rare(limit(12, 100)),
      duration_ms: rare(limit(400, 10_000)),
      move_delay_ms: rare(z.optional(z.number().check(z.minimum(0), z.maximum(1000)))),
      trusted,
    }),
    access: 'interact',
    summary: 'Drag {target}',
    paced: true,
  },
  'viewport.scroll': {
    onlyLooks: true,
    description: 'Scroll the page, or the area at a ref, by pixels.',
    args: z.object({
      delta_x: z._default(z.number(), 0),
      delta_y: z._default(z.number(), 0),
      ref,
      scope: rare(z.optional(scope)),
      item_selector: rare(z.optional(selector)),
    }),
    access: 'observe',
    summary: 'Scroll the page',
    paced: true,
  },
  'keyboard.press': {
    description: 'Press a key or chord, such as Enter or Control+a.',
    args: z.object({
      key: z.string().check(z.maxLength(100)),
      ...aim,
      modifiers,
      answer,
      dialog,
      default_action: rare(z.optional(z.boolean())),
      trusted,
      repeat: rare(limit(1, 1000)),
    }),
    access: 'interact',
    summary: 'Press {key} in {target}',
    paced: true,
  },
  'keyboard.press_gated': {
    bare: true,
    description:
      'Debugger build: repeat a key, and check what each press announces against regular expressions.',
    args: gateArgs,
    access: 'interact',
    summary: 'Press {key} repeatedly, starting in {target}',
    paced: true,
    timeoutMs: 180_000,
  },
  'text.insert': {
    description: 'Type into a field or editor.',
    args: z.object(typing),
    access: 'interact',
    summary: 'Type into {target}',
    paced: true,
  },
  'form.fill': {
    description:
      'Set many fields: text, editors, selects, searchable lists, radios, checkboxes, dates (ISO).',
    args: z.object({
      fields: z
        .array(
          z.object({
            ref,
            locator: rare(z.optional(locator)),
            value: fieldValue,
            by_calendar: rare(z.optional(z.boolean())),
          }),
        )
        .check(z.minLength(1), z.maxLength(100)),
    }),
    access: 'interact',
    summary: 'Fill in {fields}',
    paced: true,
  },
  'text.type': {
    justify: 'in-chat',
    description: 'Type at the caret, optionally over the last characters.',
    args: z.object({ ...typing, select_back_chars: limit(0, 10_000), trusted }),
    access: 'interact',
    summary: 'Type into {target}',
  },
  'text.select': {
    description: 'Select all the text of an element.',
    args: z.object({ ...aim, mode: rare(z.optional(z.literal('all'))) }),
    access: 'interact',
    summary: 'Select the text of {target}',
  },
  'select.choose': {
    description: "Choose a select's option by its label.",
    args: z.object({
      ...aim,
      option: z.optional(phrase),
      options: rare(z.optional(z.array(phrase).check(z.maxLength(500)))),
    }),
    access: 'interact',
    summary: 'Choose an option of {target}',
    paced: true,
  },
  'dom.focus': {
    description: 'Focus an element.',
    args: z.object({ locator }),
    access: 'observe',
    summary: 'Focus {target}',
  },
  'clipboard.paste': {
    justify: 'in-chat',
    description: 'Send a paste of text, HTML or the clipboard to an editor.',
    args: z.object({ ...aim, text: z.optional(content), html: z.optional(content) }),
    access: 'interact',
    summary: 'Paste into {target}',
  },
  'clipboard.copy': {
    justify: 'in-chat',
    description: "Copy an element's text.",
    args: z.object(aim),
    access: 'act',
    summary: 'Copy the text of {target}',
  },
  'clipboard.read': {
    justify: 'in-chat',
    description: 'Read the clipboard.',
    args: z.object({}),
    access: 'act',
    summary: 'Read the clipboard',
  },
  'clipboard.write': {
    justify: 'in-chat',
    description: 'Put text on the clipboard.',
    args: z.object({ text: content }),
    access: 'act',
    summary: 'Put text on the clipboard',
  },
  // A GET with the user's cookies can change things, and its URL can carry data.
  'page.fetch': {
    justify: 'in-chat',
    description: "GET a URL of the page's origin, with its cookies.",
    args: z.object({ url: z.string().check(z.maxLength(16_000)) }),
    access: 'act',
    summary: 'Fetch a page of this site as you',
  },
} satisfies Record<string, ActingDefinition>;
