import type { Passage } from '../content/content.ts';
import { escapeLineStart, escapeText, textOf } from './markdown.ts';
import type { Block } from './outline.ts';
import { plainPassages } from './text-document.ts';

interface Cue {
  seconds: number;
  text: string;
}

const PASSAGE_CHARS = 300;
const FETCH_MS = 4000;
const MAX_VIDEOS = 5;
/** Fewer timed lines than this are a list of chapters, or a few times of day. */
const MIN_TRANSCRIPT_LINES = 8;
const STAMP = /^[[(]?((?:\d+:)?\d{1,2}:\d\d)(?:[.,]\d+)?[\])]?\s*/;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', nbsp: ' ', quot: '"' };

const toSeconds = (stamp: string): number =>
  stamp.split(':').reduce((total, part) => total * 60 + Number(part), 0);

function cueText(payload: string): string {
  return payload
    .replace(/<v[^ >]* ([^<>]+)>/g, '$1: ')
    .replace(/<[^<>]*>/g, '')
    .replace(/&(amp|lt|gt|nbsp|quot);/g, (_, name: string) => ENTITIES[name] ?? '')
    .trim();
}

/** WebVTT or SubRip. The browser parses a track only once it is switched on, which would change the page. */
function parseCues(file: string): Cue[] {
  return file.split(/\r?\n\s*\n/).flatMap((entry) => {
    const [, stamp, payload] = /^((?:\d+:)?\d\d:\d\d)[.,]\d+\s+-->[^\n]*\n(.*)/ms.exec(entry) ?? [];
    return stamp && payload ? { seconds: toSeconds(stamp), text: cueText(payload) } : [];
  });
}

async function cuesOf(track: TextTrack, video: HTMLVideoElement): Promise<Cue[]> {
  const loaded = Array.from(track.cues ?? []).flatMap((cue) =>
    'text' in cue ? { seconds: Math.floor(cue.startTime), text: cueText(String(cue.text)) } : [],
  );
  const source = [...video.querySelectorAll('track')].find((element) => element.track === track)?.src;
  if (loaded.length || !source) return loaded;
  try {
    const response = await fetch(source, { signal: AbortSignal.timeout(FETCH_MS) });
    return response.ok ? parseCues(await response.text()) : [];
  } catch {
    return [];
  }
}

/** The cues of the best track that has any: the one in use, else the page's language, else the first. */
async function bestCues(video: HTMLVideoElement): Promise<Cue[]> {
  const language = document.documentElement.lang.slice(0, 2);
  const rank = (track: TextTrack): number =>
    (track.mode === 'disabled' ? 0 : 2) + (language && track.language.startsWith(language) ? 1 : 0);
  const tracks = [...video.textTracks].filter(({ kind }) => kind === 'captions' || kind === 'subtitles');
  for (const track of tracks.sort((a, b) => rank(b) - rank(a)).slice(0, 2)) {
    const cues = await cuesOf(track, video);
    if (cues.length) return cues;
  }
  return [];
}

/** A transcript that the page shows: lines of speech, each after its time. */
function shownCues(blocks: Block[]): Cue[] {
  const lines = blocks.map(({ runs }) => textOf(runs).trim());
  let longest: Cue[] = [];
  let run: Cue[] = [];
  let lastIndex = 0;
  for (const [index, line] of lines.entries()) {
    const [mark, stamp] = STAMP.exec(line) ?? [];
    if (!mark || !stamp) continue;
    const seconds = toSeconds(stamp);
    if (index - lastIndex > 3 || seconds < (run.at(-1)?.seconds ?? 0)) run = [];
    run.push({ seconds, text: line.slice(mark.length) || (lines[index + 1] ?? '') });
    lastIndex = index;
    if (run.length > longest.length) longest = run;
  }
  const [first, last] = [longest[0]?.seconds ?? 0, longest.at(-1)?.seconds ?? 0];
  // Speech has several characters for each second; the titles of chapters have far fewer.
  const isSpeech = longest.map(({ text }) => text).join('').length > 2 * (last - first);
  return longest.length >= MIN_TRANSCRIPT_LINES && isSpeech ? longest : [];
}

function declaredTranscript(): string | undefined {
  for (const script of document.querySelectorAll('script[type="application/ld+json"]')) {
    const quoted = /"transcript"\s*:\s*("(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-f]{4})+")/i.exec(
      script.textContent,
    )?.[1];
    if (quoted) return String(JSON.parse(quoted.replace(/\p{Cc}/gu, ' ')));
  }
  return undefined;
}

function toPassages(cues: Cue[]): Passage[] {
  const groups: Cue[] = [];
  let lastLine = '';
  for (const { seconds, text } of cues) {
    for (const line of text.split(/\r?\n/)) {
      // Rolling captions show each line twice.
      if (line === lastLine || !line) continue;
      lastLine = line;
      const open = groups.at(-1);
      if (open && open.text.length < PASSAGE_CHARS) open.text += ` ${line}`;
      else groups.push({ seconds, text: line });
    }
  }
  return groups.map(({ seconds, text }) => ({ markdown: escapeLineStart(escapeText(text)), seconds }));
}

/** What is said in the page's videos, where `chosen` does not already have it. */
export async function readCaptions(
  videos: HTMLVideoElement[],
  all: Block[],
  chosen: Block[],
): Promise<{ passages: Passage[]; missing: boolean }> {
  const tracks = await Promise.all(videos.slice(0, MAX_VIDEOS).map(bestCues));
  if (tracks.some(({ length }) => length)) {
    const missing = videos.length > MAX_VIDEOS || tracks.some(({ length }) => !length);
    return { passages: tracks.flatMap(toPassages), missing };
  }
  if (shownCues(chosen).length) return { passages: [], missing: false };
  const shown = toPassages(shownCues(all));
  const declared = plainPassages(declaredTranscript() ?? '').map((markdown) => ({ markdown }));
  const passages = shown.length ? shown : declared;
  const isTitled = chosen.some(
    ({ heading, runs }, index) =>
      heading && /\btranscript\b/i.test(textOf(runs)) && (chosen[index + 1]?.chars ?? 0) > 80,
  );
  return { passages, missing: !passages.length && !isTitled };
}

/** The video whose captions have the passage, or else the first. */
export async function videoSaying(
  videos: HTMLVideoElement[],
  passage: Passage,
): Promise<HTMLVideoElement | undefined> {
  const tracks = await Promise.all(videos.slice(0, MAX_VIDEOS).map(bestCues));
  const index = tracks.findIndex((cues) =>
    toPassages(cues).some(({ markdown }) => markdown === passage.markdown),
  );
  return videos[Math.max(index, 0)];
}
