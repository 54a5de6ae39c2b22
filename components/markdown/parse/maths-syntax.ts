export interface MathsToken {
  type: 'maths';
  raw: string;
  tex: string;
  display: boolean;
}

/** Pandoc's rule, made stricter: "$5 or $8", "$5-$8" and "$HOME/$USER" are not formulas. */
const DOLLARS = /(?<![\w$])\$(?![\s$),.*])((?:\\.|[^\\$`\n])+)(?<![\s(])\$(?![\w$])/;
/** Not the price ratings of "Luigi's ($$) or Mario's ($$)". */
const DOUBLE_DOLLARS = /(?<!\$)\$\$(?![$),.])((?:\\[\s\S]|[^\\$`])+)\$\$(?!\$)/;
const PARENTHESES = /\\\(((?:\\[^()]|[^\\])+)\\\)/;
/** Not the escaped brackets of "\[1\]" or "\[citation needed\]". */
const BRACKETS = /\\\[(?![\p{L}\d][\p{L}\d ,.]*\\\])((?:\\[^[\]]|[^\\])+)\\\]/u;

export const FORMULA = new RegExp(
  [DOLLARS, PARENTHESES, DOUBLE_DOLLARS, BRACKETS].map(({ source }) => source).join('|'),
  'uy',
);

/** The formula that starts `source`. `before` is the character that precedes it. */
export function inlineMaths(source: string, before: string): MathsToken | undefined {
  if (source[0] !== '$' && source[0] !== '\\') return undefined;
  FORMULA.lastIndex = before.length;
  const match = FORMULA.exec(before + source);
  if (!match) return undefined;
  const [raw, dollars, parentheses, doubleDollars, brackets] = match;
  const inline = dollars ?? parentheses;
  return { type: 'maths', raw, tex: inline ?? doubleDollars ?? brackets ?? '', display: !inline };
}

/** A delimiter alone on its line opens a block, inside which `- x` or `=` is not Markdown. */
export const MATHS_OPENER = /^ {0,3}(?:\$\$|\\\[) *$/m;

/** It ends at its closing delimiter or, as in TeX, at a blank line. */
const BLOCK = /^ {0,3}(?:\$\$|\\\[) *(?=\n|$)([\s\S]*?)(?:(\$\$|\\\])|(?=\n *\n)|$)/;

export function blockMaths(source: string): { raw: string; tex: string; closed: boolean } | undefined {
  const match = BLOCK.exec(source);
  return match ? { raw: match[0], tex: match[1] ?? '', closed: Boolean(match[2]) } : undefined;
}
