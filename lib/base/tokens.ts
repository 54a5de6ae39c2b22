function tokensPerUnit(code: number): number {
  if (code === 32) return 0.1;
  if (code >= 97 && code <= 122) return 0.28;
  if (code >= 65 && code <= 90) return 0.6;
  if (code >= 48 && code <= 57) return 1; // Many vocabularies spell numbers digit by digit.
  if (code < 128) return 0.7;
  if (code >= 0x400 && code < 0x500) return 0.55; // Cyrillic
  if ((code >= 0x530 && code < 0x590) || (code >= 0x10a0 && code < 0x13a0)) return 2.2; // Armenian, Georgian, Ethiopic
  if (code < 0x900) return 1.1; // Accented Latin, Greek, Hebrew, Arabic
  return 1.5; // Indic scripts, Thai, CJK, symbols, and each half of an emoji
}

/** About how many tokens a model makes of the text. Vocabularies differ, so it errs on the high side. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) tokens += tokensPerUnit(text.charCodeAt(index));
  return Math.ceil(tokens);
}

/** The longest start of the text that fits the budget. */
export function clipToTokens(text: string, budgetTokens: number): string {
  let end = 0;
  for (let tokens = 0; end < text.length; end++) {
    tokens += tokensPerUnit(text.charCodeAt(end));
    if (tokens > budgetTokens) return text.slice(0, end).replace(/[\ud800-\udbff]$/, '');
  }
  return text;
}
