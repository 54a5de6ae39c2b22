export interface Trigger {
  character: string;
  query: string;
  start: number;
}

/** The `/word` that starts the text or the `@words` before the caret, if that is what is being typed. */
export function triggerAt(text: string, caret: number): Trigger | undefined {
  const [, word] =
    /(^\/\S{0,60}|(?<!\S)@(?! )(?:(?! @).){0,60})$/.exec(text.slice(Math.max(0, caret - 62), caret)) ?? [];
  return word ? { character: word.charAt(0), query: word.slice(1), start: caret - word.length } : undefined;
}
