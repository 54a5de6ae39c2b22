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
  attributes: z.optional(z.record(text, text)),
  classes: z.optional(words),
  /** The heading or legend that it stands under. */
  section: z.optional(text),
  /** The text just before it. */
  near: z.optional(text),
  in_dialog: z.optional(z.boolean()),
  /** The item of a list that it belongs to, known by one of the item's texts. */
  row: z.optional(
    z.object({
      text,
      tag: text,
      column: z.optional(text),
      /** The target shows that text itself, so its name says nothing more. */
      inside: z.optional(z.boolean()),
    }),
  ),
  /** Present if the page had lookalikes: the traits that set it apart, one of which must still hold. */
  told_by: z.optional(words),
});

export type Target = z.infer<typeof targetSchema>;
export type Row = NonNullable<Target['row']>;

/** For messages: `button "Delete" in the row "Milk"`. */
export function nameTarget({ role, tag, name, near, row }: Target): string {
  const label = name?.replaceAll(ROW_SLOT, () => row?.text ?? '');
  const what = `${role === 'generic' ? tag : role}${label ? ` ${JSON.stringify(label)}` : ''}`;
  if (row) return `${what} in the row ${JSON.stringify(row.text)}`;
  return !label && near ? `${what} near ${JSON.stringify(near)}` : what;
}
