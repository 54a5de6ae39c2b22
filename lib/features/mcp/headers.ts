import { SidelongError } from '../../base/failure.ts';

const HEADER_LINE = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*([\x21-\x7e][\x20-\x7e]*)$/;

/** The error gives a line's number and never its text, which is a secret. */
export function parseHeaders(text: string): Record<string, string> {
  const entries = text.split('\n').flatMap((line, index) => {
    if (!line.trim()) return [];
    const [, name, value] = HEADER_LINE.exec(line.trim()) ?? [];
    if (!name || !value)
      throw new SidelongError(
        'invalid_input',
        `Line ${index + 1} of the headers is not of the form "Name: value" in plain ASCII.`,
      );
    return [[name, value]];
  });
  return Object.fromEntries(entries);
}
