const WORDS =
  'the page shows how a request moves through cache network and server before any answer reaches its reader while each step adds delay that careful design can remove'.split(
    ' ',
  );

const words = (seed: number, count: number): string =>
  Array.from({ length: count }, (_, i) => WORDS[(seed * 7 + i * i + i) % WORDS.length]).join(' ');
const times = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => line(n)).join('');

const item = (n: number): string => `- **${words(n, 2)}**: ${words(n + 1, 10)}\n`;
const TABLE_HEADER = '| Step | Delay | Note |\n|---|---:|---|\n';
const row = (n: number): string => `| ${words(n, 2)} | ${n * 13} ms | ${words(n + 2, 5)} |\n`;
const codeLine = (n: number): string => `const step${n} = await measure('${words(n, 2)}', ${n});\n`;

const section = (n: number): string => `## ${words(n, 4)}

${words(n, 25)} **${words(n + 1, 3)}** ${words(n + 2, 15)} \`step${n}\` and [${words(n, 2)}](https://example.com/${n}).

${times(4, (i) => item(n + i))}
${words(n + 3, 30)} *${words(n, 2)}* ${words(n + 4, 12)}.

${n % 2 ? TABLE_HEADER + times(4, (i) => row(n + i)) : `\`\`\`js\n${times(6, (i) => codeLine(n + i))}\`\`\`\n`}
`;

function fillTo(bytes: number, start: string, piece: (n: number) => string): string {
  let text = start;
  for (let n = 0; text.length < bytes; n++) text += piece(n);
  return text.slice(0, bytes);
}

/** Generated answers of an exact size: a usual mix of blocks, and three that are one block throughout. */
export const ANSWERS = {
  mixed: (bytes: number) => fillTo(bytes, '', section),
  'one list': (bytes: number) => fillTo(bytes, '', item),
  'one table': (bytes: number) => fillTo(bytes, TABLE_HEADER, row),
  'one code block': (bytes: number) => fillTo(bytes, '```js\n', codeLine),
};
