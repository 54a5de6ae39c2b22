import { ownerOf } from '../../../base/site.ts';
import { httpUrl, samePage } from '../../../base/url.ts';
import type { Gap, PageContent, Passage } from '../content/content.ts';
import { gap } from './blocks/gaps.ts';

/** A frame that its parent's scripts may not enter. */
export interface ForeignFrame {
  /** How many of the parent's passages come before it. */
  at: number;
  /** See `windowPath`. */
  path?: string;
  url: string;
  name: string;
}

export interface Parts {
  passages: Passage[];
  foreign: ForeignFrame[];
  gaps: Gap[];
  mainOnly?: true;
  shape?: PageContent['shape'];
}

/** What one document could read of itself. */
export interface FrameReading {
  content: PageContent;
  contentType: string;
  path?: string;
  foreign: ForeignFrame[];
}

export const PDF = 'application/pdf';

const MAX_NAMED_FRAMES = 5;

/** A frame in a shadow root has no path, and an `<embed>` does not tell its own. Those go by their address. */
export function isReadingOf(frame: ForeignFrame, { path, content, contentType }: FrameReading): boolean {
  if (frame.path !== undefined) return path === frame.path;
  return contentType === PDF
    ? samePage(content.url, frame.url)
    : path === undefined && content.url === frame.url;
}

function unreachable(frames: ForeignFrame[]): Gap[] {
  const names = [
    ...new Set(
      frames.map(({ url, name }) => `${name && `"${name}" `}from ${httpUrl(url)?.host ?? 'an unknown site'}`),
    ),
  ];
  const more = names.length - MAX_NAMED_FRAMES;
  const list = names.slice(0, MAX_NAMED_FRAMES).join(', ') + (more > 0 ? ` and ${more} more` : '');
  const subject = frames.length === 1 ? 'An embedded frame' : 'Embedded frames';
  return frames.length
    ? [{ code: 'frame_unreachable', message: `${subject} could not be read: ${list}.` }]
    : [];
}

/** Puts the frames' passages in their places, and names the frames that no reading is of. */
export function joinFrames(top: FrameReading, frames: FrameReading[]): PageContent {
  const unused = new Set(frames);
  const missing: ForeignFrame[] = [];
  const gaps: Gap[] = [];
  let { mainOnly } = top.content;
  const topOrigin = ownerOf(top.content.url)?.origin;

  /** A frame with no address of its own holds the words of the frame `around` it. */
  function expand({ content, foreign }: FrameReading, around = 'null'): Passage[] {
    const origin = ownerOf(content.url)?.origin ?? around;
    const isOwn = content === top.content || origin === topOrigin;
    const own = isOwn ? content.passages : content.passages.map((it) => ({ ...it, frameOrigin: origin }));
    gaps.push(...content.gaps);
    mainOnly ??= content.mainOnly;
    const parts = foreign.flatMap((frame, index) => {
      const before = own.slice(foreign[index - 1]?.at ?? 0, frame.at);
      const reading = [...unused].find((each) => isReadingOf(frame, each));
      if (reading) unused.delete(reading);
      else missing.push(frame);
      return reading ? [...before, ...expand(reading, isOwn ? undefined : origin)] : before;
    });
    return [...parts, ...own.slice(foreign.at(-1)?.at ?? 0)];
  }

  const passages = expand(top);
  if (!passages.length) gaps.push(gap('no_text'));
  const distinct = new Map(gaps.map((gap) => [gap.message, gap]));
  return { ...top.content, passages, mainOnly, gaps: [...distinct.values(), ...unreachable(missing)] };
}
