const BLANK = /\{\{\s*([\p{L}\d][\p{L}\d _-]{0,40}?)\s*\}\}/gu;

export const SELECTION = 'selection';

export const blanksIn = (text: string): string[] => [
  ...new Set(Array.from(text.matchAll(BLANK), ([, name = '']) => name)),
];

/** The selection is a page's text, so it goes beside the prompt as data, and the prompt only names it. */
export const filledIn = (text: string, values: Map<string, string>): string =>
  text.replace(BLANK, (_, name: string) =>
    name === SELECTION ? 'the selected text' : (values.get(name) ?? ''),
  );
