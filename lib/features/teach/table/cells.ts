import Papa from 'papaparse';

const SEPARATORS = ['\t', ';', ',', '|'];
const FENCE = /^\s*```\w*\n|\n```\s*$/g;
/** Excel's way to name the separator. */
const NAMED_SEPARATOR = /^"?sep=(.)"?\n/i;
const MARKDOWN_RULE = /^ *\|? *:?-+:? *(?:\| *:?-+:? *)+\|? *$/m;

function split(text: string, delimiter: string): string[][] {
  // People type a space after the separator, which would make the quote part of the cell.
  const tight = text.replace(/"(?:[^"]|"")*"| +(?=")/g, (found, at: number) =>
    found.startsWith(' ') && `\n${delimiter}`.includes(text[at - 1] ?? '\n') ? '' : found,
  );
  const isQuoted = (cell: string): boolean => text.includes(`"${cell.replaceAll('"', '""')}"`);
  const transform = (cell: string): string => (cell === cell.trim() || isQuoted(cell) ? cell : cell.trim());
  return Papa.parse<string[]>(tight, { delimiter, transform }).data;
}

/** The ways to read pasted or saved text as rows of cells, one for each separator that it may have. */
export function readingsOf(given: string): { separator: string; rows: string[][] }[] {
  let text = given
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(FENCE, '');
  if (MARKDOWN_RULE.test(text)) text = text.replace(/^ *\||\| *$/gm, '');
  const [line = '', named] = NAMED_SEPARATOR.exec(text) ?? [];
  const body = text.slice(line.length);
  return (named ? [named] : SEPARATORS).map((separator) => ({ separator, rows: split(body, separator) }));
}

/** Cells as a spreadsheet copies them. */
export const toPasted = (rows: string[][]): string => Papa.unparse(rows, { delimiter: '\t', newline: '\n' });
