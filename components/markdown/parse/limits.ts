/** Past a limit the text is still shown, only without the formatting that would be costly. */
export const LIMITS = {
  /** Lists and quotes inside each other, and likewise emphasis and links. */
  nesting: 12,
  /** Characters in one paragraph, heading or cell. */
  inlineLength: 20_000,
  /** Characters there that can open a span. Each may make the lexer search the rest. */
  inlineMarks: 1_000,
  /** Characters in one quote. The rest continues as another. */
  quoteLength: 10_000,
  tableColumns: 50,
  highlightedLength: 50_000,
  highlightedLineLength: 1_000,
  formulaLength: 5_000,
};
