import { textOf } from './markdown.ts';
import type { Block } from './outline.ts';

export interface Cue {
  seconds: number;
  text: string;
  /** Where the page shows it. */
  blocks?: Block[];
}

/** Fewer timed lines than this are a list of chapters, or a few times of day. */
const MIN_TRANSCRIPT_LINES = 8;
/** A speaker's name may come before the time. */
const STAMP = /^(?:(\p{L}[\p{L} .]{0,30}?):? )?[[(]?((?:\d+:)?\d{1,2}:\d\d)(?:[.,]\d+)?[\])]?\s*/u;

export const toSeconds = (stamp: string): number =>
  stamp.split(':').reduce((total, part) => total * 60 + Number(part), 0);

/** A transcript that the page shows: lines of speech, each after its time. */
export function shownCues(blocks: Block[], fewest = MIN_TRANSCRIPT_LINES): Cue[] {
  const lines = blocks.map(({ runs }) => textOf(runs).trim());
  let longest: Cue[] = [];
  let run: Cue[] = [];
  let lastIndex = 0;
  for (const [index, line] of lines.entries()) {
    const [mark, speaker, stamp] = STAMP.exec(line) ?? [];
    if (!mark || !stamp) continue;
    const seconds = toSeconds(stamp);
    const before = run.at(-1);
    if (index - lastIndex > 6 || seconds < (before?.seconds ?? 0)) run = [];
    else if (before) {
      // All that stands between two times belongs to the first.
      const taken = lastIndex + (before.blocks?.length ?? 1);
      before.text = [before.text, ...lines.slice(taken, index)].join(' ');
      before.blocks = blocks.slice(lastIndex, index);
    }
    const own = line.slice(mark.length);
    const text = `${speaker ? `${speaker}: ` : ''}${own || (lines[index + 1] ?? '')}`;
    run.push({ seconds, text, blocks: blocks.slice(index, index + (own ? 1 : 2)) });
    lastIndex = index;
    if (run.length > longest.length) longest = run;
  }
  const [first, last] = [longest[0]?.seconds ?? 0, longest.at(-1)?.seconds ?? 0];
  // Speech has several characters for each second; the titles of chapters have far fewer.
  const isSpeech =
    fewest < MIN_TRANSCRIPT_LINES || longest.map(({ text }) => text).join('').length > 2 * (last - first);
  return longest.length >= fewest && isSpeech ? longest : [];
}
