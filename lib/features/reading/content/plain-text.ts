const FENCE = /^(`{3,})[^`]*$/;
/** The rule under a table's header, or the empty header of a table that has none. */
const TABLE_RULE = /^\|(?:(?: ?:?-+:? ?\|)+|\|+)$/;
const LINE_MARKS = /^(?: *(?:>|[-*+]|\d{1,9}\.|#{1,6}) )+/;
const INLINE =
  /\\([!-/:-@[-`{-~])|(`{1,9})(?!`)(.{1,2000}?)\2|~~(?=\S)|(?<=\S)~~|\[((?:\\.|[^\\[\]]){0,2000})\]\([^\s()]*\)/g;

function withoutInlineMarks(text: string, strike: string): string {
  return text.replace(
    INLINE,
    (_, escaped?: string, _ticks?: string, code?: string, label?: string) =>
      escaped ?? code?.trim() ?? (label === undefined ? strike : withoutInlineMarks(label, strike)),
  );
}

function plainLine(line: string, strike: string): string {
  if (!line.startsWith('|')) return withoutInlineMarks(line.replace(LINE_MARKS, ''), strike);
  const cells = line.replace(/^\||\|$/g, '').split(/(?<!\\)\|/);
  return cells.map((cell) => withoutInlineMarks(cell.trim().replaceAll('\\|', '|'), strike)).join('\t');
}

/** A passage's words as a person sees them: no Markdown marks, no link addresses, tabs between cells. `strike` goes around struck-out text. */
export function plainText(markdown: string, strike = ''): string {
  const lines: string[] = [];
  let fence: string | undefined;
  for (const line of markdown.split('\n')) {
    if (fence) {
      if (line === fence) fence = undefined;
      else lines.push(line);
      continue;
    }
    fence = FENCE.exec(line)?.[1];
    if (!fence && !TABLE_RULE.test(line)) lines.push(plainLine(line, strike));
  }
  return lines.join('\n');
}
