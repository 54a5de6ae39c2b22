import * as z from 'zod/mini';
import { MAX_PAGE_CHARS } from '../../../page/locate/sight.ts';
import {
  fieldPlaceSchema,
  listShapeSchema,
  spotSchema as spot,
  targetSchema as target,
} from '../../../page/locate/target.ts';

const selector = z.string().check(z.maxLength(4000));
const address = z.string().check(z.maxLength(16_000));
/** Its length is checked where the user can be told. */
const typed = z.string();

export const listSchema = z.object({
  item: selector,
  shape: z.omit(listShapeSchema, { fields: true }),
  fields: z
    .array(
      z.object({
        name: z.string(),
        selector,
        attribute: z.optional(z.string()),
        sample: z.string(),
        place: fieldPlaceSchema,
      }),
    )
    .check(z.maxLength(50)),
  count: z.number(),
  scroll_by: z.number(),
});

/** Stands for a digit that the page has not let out yet. */
export const HELD_DIGIT = '•';

/** A question of the page's that was answered with OK, and for a prompt, with what. */
const dialog = z.object({
  kind: z.enum(['confirm', 'prompt']),
  message: selector,
  text: z.optional(selector),
});

/** What a person can do that cannot be a step. */
export const skippedSchema = z.enum([
  'button',
  'modifier',
  'multiple',
  'drag',
  'files',
  'frame',
  'tab',
  'dialog',
]);

/** A place that was pointed at, with its text, and the list around it. */
export const pickedSchema = z.object({
  spot,
  text: selector,
  /** The words just before it in its line. */
  lead: z.optional(z.string()),
  list: z.optional(z.object({ spot, count: z.number() })),
});

/** One thing that a person does on a page. */
export const gestureSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('open'), url: address }),
  /** `checked` is what a checkbox or switch became, and `options` are those of a radio button's group. */
  z.object({
    kind: z.literal('click'),
    target,
    checked: z.optional(z.boolean()),
    options: z.optional(z.array(typed)),
    dialog: z.optional(dialog),
  }),
  z.object({ kind: z.literal('drag'), target, to: target }),
  /** A value that is set through a calendar, a scripted list or a file chooser. */
  z.object({
    kind: z.literal('pick'),
    as: z.enum(['date', 'option', 'file']),
    target,
    spot: z.optional(spot),
    value: typed,
    options: z.array(typed),
  }),
  z.object({ kind: z.literal('tab'), to: z.enum(['opened', 'first']) }),
  /** A result, such as a confirmation number. */
  z.object({ kind: z.literal('read'), spot, name: z.string(), sample: typed }),
  z.object({ kind: z.enum(['double_click', 'hover', 'pause']), target }),
  z.object({ kind: z.literal('type'), target, value: typed, as: z.optional(z.enum(['date', 'number'])) }),
  z.object({ kind: z.literal('choose'), target, value: typed, options: z.array(typed) }),
  z.object({
    kind: z.literal('key'),
    target: z.optional(target),
    key: z.string().check(z.maxLength(100)),
    dialog: z.optional(dialog),
  }),
  z.object({ kind: z.literal('collect'), list: listSchema, next: z.optional(target) }),
]);

/** All that a page's recorder sends. */
export const recorderEventSchema = z.discriminatedUnion('type', [
  /** `element` is the same for gestures on the same element. `shown` is the page's text just before a press. */
  z.object({
    type: z.literal('gesture'),
    gesture: gestureSchema,
    element: z.string(),
    shown: z.optional(z.string().check(z.maxLength(MAX_PAGE_CHARS))),
  }),
  z.object({ type: z.literal('pointed'), target, list: z.optional(listSchema), picked: pickedSchema }),
  /** The latest press raised a question. With no `dialog`, it was cancelled. */
  z.object({ type: z.literal('answered'), dialog: z.optional(dialog) }),
  z.object({ type: z.literal('skipped'), what: skippedSchema }),
  /** The page is going elsewhere by itself, and not because the user typed an address. */
  z.object({ type: z.literal('leaving') }),
  z.object({ type: z.literal('arrived'), url: address }),
]);

export type Skipped = z.infer<typeof skippedSchema>;
export type Picked = z.infer<typeof pickedSchema>;
export type List = z.infer<typeof listSchema>;
export type Gesture = z.infer<typeof gestureSchema>;
export type RecorderEvent = z.infer<typeof recorderEventSchema>;

/** While pointing, a click picks an element and does not reach the page. */
export type RecorderMode = 'record' | 'point' | 'off';
