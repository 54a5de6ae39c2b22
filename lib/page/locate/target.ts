import * as z from 'zod/mini';

const text = z.string().check(z.maxLength(2000));
const words = z.array(text).check(z.maxLength(20));

/** Stands in a name for the text of the target's row, as in "Delete {row}". */
export const ROW_SLOT = '{row}';

/** What is known of an element, in ways that do not depend on one another or on its place in the page. */
export const targetSchema = z.object({
  role: text,
  tag: text,
  /** The accessible name, which for a field is its label. */
  name: z.optional(text),
  /** The name is a parameter's value, which only an element of that very name will do for. */
  given: z.optional(z.boolean()),
  /** The texts that its name is made of, by the class of each, if it has several. */
  parts: z.optional(z.record(text, text)),
  attributes: z.optional(z.record(text, text)),
  classes: z.optional(words),
  /** The heading or legend that it stands under. */
  section: z.optional(text),
  /** The text just before it. */
  near: z.optional(text),
  in_dialog: z.optional(z.boolean()),
  /** It was the only field without a name, and had the cursor. */
  focused: z.optional(z.boolean()),
  /** It is a row's cell, whose text differs from row to row: the header of its column. */
  column: z.optional(text),
  /** Texts that its box must show, since that may be the only item of a list. */
  beside: z.optional(words),
  /** As `beside`, where part of a text is enough. */
  mentions: z.optional(words),
  /** The item of a list that it belongs to, known by one of the item's texts. */
  row: z.optional(
    z.object({
      text,
      tag: text,
      column: z.optional(text),
      /** A class that this text has in every item. While the page uses it, a text without it is another field. */
      kind: z.optional(text),
      /** The target shows that text itself, so its name says nothing more. */
      inside: z.optional(z.boolean()),
      /** In an item with several texts like it and no columns: its place among them from 0, and how many they were. */
      place: z.optional(z.object({ at: z.int(), of: z.int() })),
    }),
  ),
  /** Present if the page had lookalikes: the traits that set it apart, one of which must still hold. */
  told_by: z.optional(words),
});

/** Where a field is in each item of a list, said without class names. */
export const fieldPlaceSchema = z.object({
  tag: text,
  /** The header of its column, in a table. */
  column: z.optional(text),
  /** Its place from 0 among the item's texts with that tag, and how many those were. */
  at: z.int(),
  of: z.int(),
  /** Some items lack it. */
  optional: z.optional(z.boolean()),
});

/** What finds a list and its fields when their selectors no longer do. */
export const listShapeSchema = z.object({
  tag: text,
  section: z.optional(text),
  /** No other list under that heading had items like these. */
  alone: z.boolean(),
  fields: z.record(text, fieldPlaceSchema),
});

/** A place whose text changes. It must have every trait. */
export const spotSchema = z.object({ tag: text, row: targetSchema.shape.row, traits: z.record(text, text) });

export type Spot = z.infer<typeof spotSchema>;
export type FieldPlace = z.infer<typeof fieldPlaceSchema>;
export type ListShape = z.infer<typeof listShapeSchema>;
export type Target = z.infer<typeof targetSchema>;
export type Row = NonNullable<Target['row']>;

/** For messages: `button "Delete" in the row "Milk"`. */
export function nameTarget({ role, tag, name, column, near, row }: Target): string {
  const label = column ?? name?.replaceAll(ROW_SLOT, () => row?.text ?? '');
  const what = `${role === 'generic' ? tag : role}${label ? ` ${JSON.stringify(label)}` : ''}`;
  if (row) return `${what} in the row ${JSON.stringify(row.text)}`;
  return !label && near ? `${what} near ${JSON.stringify(near)}` : what;
}
