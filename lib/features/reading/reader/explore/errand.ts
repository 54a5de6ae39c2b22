import { sleep } from '../../../../base/async.ts';
import type { Gap } from '../../content/content.ts';
import type { Block, Outline } from '../blocks/outline.ts';

/** One reading's scrolling and clicking. */
export interface Errand {
  /** Reads an element as it is drawn now. */
  look(element: Element): Promise<Outline>;
  /** Time is up, Stop was pressed, or the user has reached for the page. What is left is to put it back. */
  isOver(): boolean;
  /** How far the current step has come, from 0 to 1. */
  onProgress(share: number): void;
  gaps: Gap[];
}

/** Blocks that the page drew only when asked. They stand in place of an element's own, or else after them. */
export interface Part {
  place: Element;
  blocks: Block[];
  replaces: boolean;
}

/** The last reading, if it had the page draw something. It tells a citation where to look. */
export const lastExplored: { blocks: Block[] } = { blocks: [] };

/** What a page shows while it fetches. */
export const LOADING = /^\W*(?:loading|please wait)\b.{0,20}$/i;
export const BUSY =
  '[aria-busy=true], [class*=skeleton i], [class*=spinner i], [class*=loading i], [class*=loader i]';

export const busySignsIn = (element: Element): Element[] =>
  [...element.querySelectorAll(BUSY)].filter((it) => it.checkVisibility());

/** How long a page gets to react at all, and to fetch once it has shown that it does. */
export const REACT_MS = 500;
export const FETCH_MS = 3000;

/** Lets the page's pending scripts run. Unlike a timer, this is not slowed in a tab that is out of sight. */
function yieldToPage(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  }).finally(() => port1.close());
}

/** Lets the page's observers see where it stands. A tab that is out of sight draws no frame. */
export async function nextFrames(): Promise<void> {
  const frames = new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  await Promise.race([frames, sleep(document.hidden ? 0 : REACT_MS)]);
  // They are told after the frame, and many heed only the first of what piles up.
  await sleep(50);
}

/** Asks until the answer is truthy, or `keepsWaiting` says that the time so far is enough. */
export async function until<T>(ask: () => T | Promise<T>, keepsWaiting: (ms: number) => boolean): Promise<T> {
  const start = performance.now();
  for (let tries = 0; ; tries++) {
    const ms = performance.now() - start;
    await (tries < 2 ? yieldToPage() : sleep(ms < 100 ? 8 : 40));
    const answer = await ask();
    if (answer || (tries > 2 && !keepsWaiting(performance.now() - start))) return answer;
  }
}
