import * as z from 'zod/mini';
import { isRightToLeft, reorder } from '../layout/characters.ts';
import { type Placed, rightOf } from '../layout/lines.ts';
import type { PdfPage } from './document.ts';

const maybe = <Schema extends z.ZodMiniType>(schema: Schema): z.ZodMiniCatch<z.ZodMiniOptional<Schema>> =>
  z.catch(z.optional(schema), undefined);
const words = maybe(z.object({ str: z.string() }));

const annotationSchema = z.object({
  subtype: z.string(),
  rect: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  annotationFlags: z.number(),
  contentsObj: words,
  titleObj: words,
  overlaidText: maybe(z.string()),
  fieldValue: maybe(z.union([z.string(), z.array(z.string())])),
  /** What a field's tooltip calls it. */
  alternativeText: maybe(z.string()),
  options: maybe(z.array(z.object({ exportValue: z.string(), displayValue: z.string() }))),
  password: maybe(z.boolean()),
  checkBox: maybe(z.boolean()),
  radioButton: maybe(z.boolean()),
  exportValue: maybe(z.string()),
  buttonValue: maybe(z.string()),
});

type Annotation = z.infer<typeof annotationSchema>;

/** The flags Hidden and NoView. */
const UNSEEN = 2 | 32;
/** What is drawn elsewhere, or is no remark of a reader. */
const NOT_COMMENTS = /^(?:Widget|FreeText|Link|Popup)$/;
const FIELD_SIZE = 10;

export async function annotationsOf(page: PdfPage): Promise<Annotation[]> {
  return (await page.getAnnotations())
    .flatMap((raw) => annotationSchema.safeParse(raw).data ?? [])
    .filter(({ annotationFlags, password }) => !(annotationFlags & UNSEEN) && !password);
}

function filledIn(field: Annotation): string {
  const { subtype, fieldValue = [], options } = field;
  // Forms with no fields are filled in with text boxes.
  if (subtype === 'FreeText') return field.contentsObj?.str ?? '';
  if (subtype !== 'Widget') return '';
  if (field.checkBox || field.radioButton)
    return fieldValue !== 'Off' && fieldValue === (field.exportValue ?? field.buttonValue) ? '☑' : '☐';
  return [fieldValue]
    .flat()
    .map((value) => options?.find(({ exportValue }) => exportValue === value)?.displayValue ?? value)
    .join(', ');
}

/** A printed line to write on makes way for what is written there. */
function withoutBlanks(piece: Placed): Placed[] {
  const each = piece.width / piece.text.length;
  return [...piece.text.matchAll(/(?:(?!_{3}|\.{5}).)+|(_+|\.+)/g)].flatMap(({ 0: text, 1: blank, index }) =>
    blank ? [] : { ...piece, text, x: piece.x + index * each, width: text.length * each },
  );
}

function nearest<Item>(items: Item[], distance: (item: Item) => number): Item | undefined {
  return items.reduce<Item | undefined>(
    (best, item) => (best === undefined || distance(item) < distance(best) ? item : best),
    undefined,
  );
}

/** The page's lines, with what was filled in beside its label, or else under it. */
export function withFields(printed: Placed[][], annotations: Annotation[]): Placed[][] {
  const fields = annotations.filter((it) => filledIn(it).trim());
  if (!fields.length) return printed;
  const lines = printed.map((line) => line.flatMap(withoutBlanks));
  const labels = lines.flatMap((line) => line.map((piece) => ({ line, piece })));
  for (const field of fields.sort((a, b) => a.rect[3] - b.rect[3] || b.rect[0] - a.rect[0])) {
    const [left, bottom, right, top] = field.rect;
    const aside = (piece: Placed): number => Math.max(0, piece.x - right, left - rightOf(piece));
    const beside = nearest(
      labels.filter(({ piece }) => piece.y >= bottom - 2 && piece.y + piece.size / 2 <= top),
      ({ piece }) => aside(piece) + (top - piece.y) / 2,
    );
    const above = nearest(
      labels.filter(({ piece }) => piece.y + piece.size / 2 > top),
      ({ piece }) => piece.y - top + aside(piece),
    );
    const caption =
      above && !aside(above.piece) && above.piece.y - top < above.piece.size ? above.piece.text : '';
    const name = beside ? '' : (field.alternativeText || caption).replace(/[:\s]+$/, '');
    const value = (name && `${name}: `) + filledIn(field).replace(/\s+/g, ' ');
    const { y = top - FIELD_SIZE, size = FIELD_SIZE } = beside?.piece ?? {};
    const text = ` ${reorder(value, isRightToLeft(value))} `;
    const piece = { text, x: left, y, size, width: Math.min(right - left, (value.length * size) / 2) };
    if (beside) beside.line.push(piece);
    else lines.splice(above ? lines.indexOf(above.line) + 1 : 0, 0, [piece]);
  }
  return lines;
}

/** Notes, and what was struck out, from the top of the page down. */
export function commentsIn(annotations: Annotation[]): string[] {
  return annotations
    .filter(({ subtype }) => !NOT_COMMENTS.test(subtype))
    .sort((a, b) => b.rect[3] - a.rect[3])
    .flatMap(({ subtype, contentsObj, titleObj, overlaidText }) => {
      const note = contentsObj?.str.trim().replace(/\s+/g, ' ');
      const by = titleObj?.str ? ` by ${titleObj.str}` : '';
      const quoted = overlaidText && `“${overlaidText.trim()}”`;
      if (subtype === 'StrikeOut' && quoted) return `Struck out${by}: ${quoted}${note ? ` (${note})` : ''}`;
      return note ? `Comment${by}${quoted ? ` on ${quoted}` : ''}: ${note}` : [];
    });
}
