import type { Gap, Passage } from '../content/content.ts';
import { type Cue, shownCues, toSeconds } from './blocks/cues.ts';
import { gap } from './blocks/gaps.ts';
import { escapeLineStart, escapeText, textOf } from './blocks/markdown.ts';
import { type Block, closestBox, type Outline } from './blocks/outline.ts';
import { plainPassages } from './text-document.ts';
import type { Reading } from './walk/reading.ts';

const PASSAGE_CHARS = 300;
const FETCH_MS = 4000;
const MAX_VIDEOS = 5;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', nbsp: ' ', quot: '"' };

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

interface Captions {
  /** The chosen blocks, less a transcript among them, which `spoken` has with its times. */
  blocks: Block[];
  spoken: Passage[];
  gaps: Gap[];
}

/** What is said in the page's videos. */
export async function readCaptions(outline: Outline, chosen: Block[], reading: Reading): Promise<Captions> {
  const { videos } = outline;
  const tracks = await Promise.all(videos.slice(0, MAX_VIDEOS).map(bestCues));
  if (tracks.some(({ length }) => length)) {
    const missing = videos.length > MAX_VIDEOS || tracks.some(({ length }) => !length);
    return {
      blocks: chosen,
      spoken: tracks.flatMap(toPassages),
      gaps: missing ? [gap('no_transcript')] : [],
    };
  }
  const { readTranscript } = await import('./explore/transcript.ts');
  // What was chosen has been scrolled through already, but the choice may have dropped some of its lines.
  const swept = shownCues(chosen.filter(({ runs }) => runs[0]?.show));
  const { value: found, gaps } = swept.length
    ? { value: { cues: swept, untimed: [] }, gaps: [] }
    : await readTranscript(outline, reading);
  const timed = new Set([...found.cues, ...shownCues(outline.blocks)].flatMap(({ blocks }) => blocks ?? []));
  const blocks = chosen.filter((block) => !timed.has(block)).concat(found.untimed);
  if (found.cues.length || found.untimed.length) return { blocks, spoken: toPassages(found.cues), gaps };
  const spoken = plainPassages(declaredTranscript() ?? '').map((markdown) => ({ markdown }));
  const isTitled = chosen.some(
    ({ runs, chars }, index) =>
      chars < 40 &&
      /\btranscript\b/i.test(textOf(runs)) &&
      (chosen[index + 1]?.chars ?? 0) > 80 &&
      (chosen[index]?.heading ||
        chosen[index + 1]?.runs[0]?.show ||
        closestBox(chosen[index + 1]?.box, ({ opener }) => opener)),
  );
  return {
    blocks,
    spoken,
    gaps: spoken.length || isTitled ? [] : gaps.length ? gaps : [gap('no_transcript')],
  };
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
