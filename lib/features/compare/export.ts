import type { Message } from '../../chat/transcript.ts';
import { findCited, plainText, resultsIn, textFragmentUrl } from '../reading/index.ts';

const CITED = / \[([\d, ]+)\]$/;
const unescaped = (text: string): string => text.replace(/\\(.)/g, '$1');

/** The table of the last of `messages`, with each cell followed by its passage and a link to it. */
export function withSources(table: string, messages: Message[]): string[][] {
  const results = resultsIn(messages);
  const [[page = '', ...columns] = [], , ...rows] = table
    .split('\n')
    .map((line) => line.slice(2, -2).split(' | '));
  const header = [
    page,
    ...columns.map(unescaped).flatMap((name) => [name, `${name}: passage`, `${name}: link`]),
  ];
  const sourced = (cell: string): string[] => {
    const cited = (CITED.exec(cell)?.[1]?.split(',') ?? []).flatMap(
      (n) => findCited(results, Number(n)) ?? [],
    );
    return [
      unescaped(cell.replace(CITED, '')),
      cited.map(({ passage }) => plainText(passage.markdown)).join('\n'),
      cited.map(({ url, passage }) => textFragmentUrl(url, passage)).join('\n'),
    ];
  };
  return [header, ...rows.map(([title = '', ...cells]) => [unescaped(title), ...cells.flatMap(sourced)])];
}
