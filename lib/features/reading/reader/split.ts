/** The most text in one passage: about 300 tokens, and little enough to check at a glance. */
export const MAX_PASSAGE_CHARS = 1200;

/** Places to cut, best first: paragraphs, lines, sentences, words. */
const BREAKS = [/^.*\n\n/s, /^.*\n/s, /^.*(?:[.!?]["”’)]?(?= )|[。！？])/s, /^.*[^ ](?= )/s];

/** Cuts a long text into pieces of a passage's size, which join back to the text. */
export function splitText(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > MAX_PASSAGE_CHARS) {
    // Halve what is left rather than leave a stub.
    const reach = Math.min(MAX_PASSAGE_CHARS, Math.ceil((text.length - start) * 0.65));
    const window = text.slice(start, start + reach).replace(/[\ud800-\udbff]$/, '');
    const cuts = BREAKS.map((pattern) => pattern.exec(window)?.[0] ?? '');
    const piece = cuts.find(({ length }) => length > reach / 3) ?? window;
    pieces.push(piece);
    start += piece.length;
  }
  return [...pieces, text.slice(start)];
}
