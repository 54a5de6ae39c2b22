// A sentence is translated whole, with a numbered mark around each of its links and formatted words.

export interface Piece {
  text: string;
  /** `plain` stands in the block itself, `lines` shows its line breaks, and `fixed`, such as code, never changes. */
  kind: 'plain' | 'inline' | 'lines' | 'fixed';
}

const MARK = /<(\d+)>(.*?)<\/\1>/gs;

/** The page's own text must not pass for a mark. */
const escaped = (text: string): string => text.replace(/\s+/g, ' ').replace(/<(?=\/?\d+>)/g, '<\u2060');

export const unescaped = (text: string): string => text.replaceAll('<\u2060', '<');

export function withMarks(pieces: Piece[]): string {
  const isMarked = ({ kind }: Piece): boolean => kind !== 'plain' && pieces.length > 1;
  return pieces
    .map((piece, at) => (isMarked(piece) ? `<${at}>${escaped(piece.text)}</${at}>` : escaped(piece.text)))
    .join('')
    .trim();
}

/** With the spaces that stood around the original. */
export const spacedAs = (original: string, text: string): string =>
  original.slice(0, original.search(/\S|$/)) +
  text.trim() +
  original.slice(original.trimEnd().length || original.length);

/** The new text of each piece. Undefined unless every mark came back once and in its order, since no node may move. */
export function withoutMarks(pieces: Piece[], translated: string): string[] | undefined {
  const runs = translated.split(MARK).map(unescaped);
  const wanted = pieces.length > 1 ? pieces.flatMap(({ kind }, at) => (kind === 'plain' ? [] : at)) : [];
  if (runs.filter((_, at) => at % 3 === 1).join() !== wanted.join()) return undefined;
  const texts = pieces.map(({ text, kind }, at) =>
    kind === 'fixed' ? text : (runs[3 * wanted.indexOf(at) + 2] ?? ''),
  );
  if (wanted.some((at) => pieces[at]?.text.trim() && !texts[at]?.trim())) return undefined;
  const isFree = (at: number): boolean => (pieces[at]?.kind ?? 'fixed') !== 'fixed';
  for (const [gap, before] of [-1, ...wanted].entries()) {
    const words = runs[3 * gap] ?? '';
    if (!wanted.includes(before + 1) && isFree(before + 1)) texts[before + 1] = words;
    else if (isFree(before)) texts[before] += words;
    else if (isFree(before + 1)) texts[before + 1] = words + texts[before + 1];
    else if (words.trim()) return undefined;
  }
  return texts;
}
