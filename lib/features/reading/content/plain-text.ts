const FENCE = /^(`{3,})[^`]*$/;
/** The rule under a table's header, or the empty header of a table that has none. */
const TABLE_RULE = /^\|(?:(?: ?:?-+:? ?\|)+|\|+)$/;
const LINE_MARKS = /^(?: *(?:>|[-*+]|\d{1,9}\.|#{1,6}) )+/;
const INLINE =
  /\\([!-/:-@[-`{-~])|(`{1,9})(?!`)(.{1,2000}?)\2|~~(?=\S)|(?<=\S)~~|\[((?:\\.|[^\\[\]]){0,2000})\]\([^\s()]*\)/g;

function withoutInlineMarks(text: string): string {
  return text.replace(
    INLINE,
    (_, escaped?: string, _ticks?: string, code?: string, label = '') =>
      escaped ?? code?.trim() ?? (label && withoutInlineMarks(label)),
  );
}

function plainLine(line: string): string {
  if (!line.startsWith('|')) return withoutInlineMarks(line.replace(LINE_MARKS, ''));
  const cells = line.replace(/^\||\|$/g, '').split(/(?<!\\)\|/);
  return cells.map((cell) => withoutInlineMarks(cell.trim().replaceAll('\\|', '|'))).join('\t');
}

/** A passage's words as a person sees them: no Markdown marks, no link addresses, tabs between cells. */
export function plainText(markdown: string): string {
  const lines: string[] = [];
  let fence: string | undefined;
  for (const line of markdown.split('\n')) {
    if (fence) {
      if (line === fence) fence = undefined;
      else lines.push(line);
      continue;
    }
    fence = FENCE.exec(line)?.[1];
    if (!fence && !TABLE_RULE.test(line)) lines.push(plainLine(line));
  }
  return lines.join('\n');
}
