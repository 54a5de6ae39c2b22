const MAX_COLUMNS = 12;
const MAX_LISTED_WORDS = 4;
const LEAD = /^(?:.*:|(?:compare|list|give|find|show)(?: me)?(?: the| their| its)?\b)\s*/i;

/** A column for each line or question of a prompt, or for each item of a list such as "price, weight and warranty". */
export function columnsOf(prompt: string): string[] {
  const lines = prompt
    .split(/\n|(?<=\?) |(?<=？)/)
    .map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])\s/, '').trim())
    .filter(Boolean);
  const listed =
    lines[0]
      ?.replace(LEAD, '')
      .replace(/[.?]$/, '')
      .split(/\s*(?:[,;，、]\s*(?:and )?| and )\s*/)
      .filter(Boolean) ?? [];
  const isList =
    lines.length === 1 &&
    listed.length > 1 &&
    listed.every((item) => item.split(' ').length <= MAX_LISTED_WORDS);
  const columns = isList ? listed : lines.filter((line) => !line.endsWith(':'));
  // A longer prompt is instructions, not questions.
  return columns.length > 1 && columns.length <= MAX_COLUMNS ? columns : [lines.join(' ')];
}
