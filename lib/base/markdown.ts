/** More backticks than any run of them in the code. */
export function ticksAround(code: string, least: number): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

export function fenced(code: string, language: string): string {
  const fence = ticksAround(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}
