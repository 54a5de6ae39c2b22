import { untilAborted } from '../../lib/common/async.ts';
import { attempt } from '../../lib/common/failure.ts';
import type { FramePath } from '../../lib/page/locate/frames.ts';

const ALL_FRAMES_MS = 2000;

export interface Frame {
  target: chrome.scripting.InjectionTarget;
  documentId: string;
  origin: string;
  /** Absent for a frame inside a shadow root. */
  path?: FramePath;
  width: number;
  height: number;
}

/** Runs in each frame, in the isolated world, and so stands alone. */
function describeFrame(): Omit<Frame, 'target' | 'documentId'> {
  const path: number[] = [];
  for (let view: Window = window; view.parent !== view; view = view.parent) {
    const { parent } = view;
    path.unshift(Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(view));
  }
  return { origin, path: path.includes(-1) ? undefined : path, width: innerWidth, height: innerHeight };
}

/** Runs a script in every frame, top first. If one of them hangs, the top frame alone answers. */
export async function inFrames<Result>(
  tabId: number,
  func: () => Result,
  world: 'MAIN' | 'ISOLATED',
): Promise<chrome.scripting.InjectionResult<Awaited<Result>>[]> {
  for (const allFrames of [true, false]) {
    const injection = chrome.scripting.executeScript({
      target: { tabId, allFrames },
      func,
      world,
      injectImmediately: true,
    });
    const outcome = await attempt(() => untilAborted(injection, AbortSignal.timeout(ALL_FRAMES_MS)));
    if (outcome.ok) return outcome.value.sort((a, b) => a.frameId - b.frameId);
  }
  return [];
}

export async function framesOf(tabId: number): Promise<Frame[]> {
  return (await inFrames(tabId, describeFrame, 'ISOLATED')).flatMap(({ documentId, result }) =>
    result ? [{ ...result, documentId, target: { tabId, documentIds: [documentId] } }] : [],
  );
}
