import * as z from 'zod/mini';
import { MAX_PAGE_CHARS } from '../../../page/locate/sight.ts';
import { fieldPlaceSchema, listShapeSchema, targetSchema as target } from '../../../page/locate/target.ts';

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

/** One thing that a person does on a page. */
export const gestureSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('open'), url: address }),
  /** `checked` is what a checkbox or switch became. */
  z.object({ kind: z.literal('click'), target, checked: z.optional(z.boolean()) }),
  z.object({ kind: z.enum(['double_click', 'hover', 'pause']), target }),
  z.object({ kind: z.literal('type'), target, value: typed }),
  z.object({ kind: z.literal('choose'), target, value: typed, options: z.array(typed) }),
  z.object({ kind: z.literal('key'), target: z.optional(target), key: z.string().check(z.maxLength(100)) }),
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
  z.object({ type: z.literal('pointed'), target, list: z.optional(listSchema) }),
  /** The page is going elsewhere by itself, and not because the user typed an address. */
  z.object({ type: z.literal('leaving') }),
  z.object({ type: z.literal('arrived'), url: address }),
]);

export type List = z.infer<typeof listSchema>;
export type Gesture = z.infer<typeof gestureSchema>;
export type RecorderEvent = z.infer<typeof recorderEventSchema>;

/** While pointing, a click picks an element and does not reach the page. */
export type RecorderMode = 'record' | 'point' | 'off';
