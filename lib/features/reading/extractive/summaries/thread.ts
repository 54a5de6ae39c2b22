import { words } from '../../../../base/search/terms.ts';
import type { PageContent } from '../../content/content.ts';
import { type Candidate, candidates, type Line, nameLine, type Point, shortened } from './candidates.ts';
import { keySentences } from './key-sentences.ts';

const MAX_REPLIES = 3;
const MAX_BYLINE_WORDS = 14;
/** Each post has a short line that says when it was written, or its number. */
const BYLINE =
  /\b(?:ago|yesterday|joined|posts?:|vor \d+|il y a|hace \d+)|^#\d+\b|\b\d{1,2}:\d\d\b|\b(?:19|20)\d\d-\d\d-|\b\d{1,2}[./]\d{1,2}[./]\d{2,4}\b|\p{Lu}\p{Ll}{2,8}\.? (?:\d{1,2}\w{0,2},? )?['’]?(?:(?:19|20)\d\d|\d\d$)|^\d+ ?(?:[mhdy]|mo)$/iu;
const THANKS = /^(?:thanks?|thank you|danke|merci|gracias|\+1|same here|me too|bump)/i;

/** The sentences of each post. A post's quotation of another is left out. */
function postsOf(lines: Line[]): Candidate[][] {
  const posts: Line[][] = [[]];
  const isQuoted = ({ markdown }: Line): boolean => /^\s*>/.test(markdown);
  // Some forums set every post as a quotation.
  const quotesAll = lines.filter(isQuoted).length > lines.length / 3;
  for (const line of lines) {
    if (words(line.text).length <= MAX_BYLINE_WORDS && BYLINE.test(line.text)) posts.push([]);
    else if (!line.heading && (quotesAll || !isQuoted(line))) posts.at(-1)?.push(line);
  }
  return posts.map(candidates).filter((post) => post.some(({ words }) => words.length > 6));
}

/** One point for each passage, since each has its own citation. Only the first has the label. */
const labelled = (label: string, points: Point[]): Point[] =>
  points.map((point, at) => ({ ...point, label: at ? undefined : label }));

/** The question, and the accepted answer or else the main ones. */
export function threadPoints({ title, shape }: PageContent, lines: Line[]): Point[] | undefined {
  const [opening, ...replies] = postsOf(lines);
  if (!opening || !replies.length) return undefined;
  const heading = nameLine(lines, title);
  const asking = opening.find(({ text, words }) => /[?？؟]$/.test(text) && words.length > 4);
  const question = keySentences(opening, title, asking ? 1 : 2).filter(({ text }) => text !== asking?.text);

  const acceptedWords = words(shape?.accepted ?? '').join('');
  const accepted = replies.find((post) =>
    post.some(({ words }) => words.length > 6 && acceptedWords.includes(words.join(''))),
  );
  const others = replies.filter((post) => post !== accepted && !THANKS.test(post[0]?.text ?? ''));
  const openings = others.flatMap((post) => post.filter(({ text }) => !/[?？؟]$/.test(text)).slice(0, 3));
  const central = keySentences(openings, `${title} ${asking?.text ?? ''}`);
  const main = others.flatMap(
    (post) => central.find(({ text }) => post.some((it) => it.text === text)) ?? [],
  );
  return [
    ...(heading ? [{ index: heading.index, label: 'Topic', text: shortened(heading.text) }] : []),
    ...labelled(asking ? 'Question' : 'First post', [...question, ...(asking ? [asking] : [])]),
    ...labelled('Accepted answer', accepted?.slice(0, 3) ?? []),
    ...main.slice(0, accepted ? 1 : MAX_REPLIES).map((point) => ({ ...point, label: 'Reply' })),
  ];
}
