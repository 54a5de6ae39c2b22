import { untilAborted } from '../../lib/base/async.ts';
import { attempt } from '../../lib/base/failure.ts';
import type { FramePath } from '../../lib/page/frames.ts';
import type { Run } from '../../lib/tools/tool.ts';

const ALL_FRAMES_MS = 2000;

export interface Frame {
  target: chrome.scripting.InjectionTarget;
  documentId: string;
  origin: string;
  /** Whose text it may show. A sandboxed or `srcdoc` frame has no origin of its own to tell that. */
  owners: string[];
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
  const owners = [origin, location.href, document.baseURI, ...location.ancestorOrigins];
  return {
    origin,
    owners,
    path: path.includes(-1) ? undefined : path,
    width: innerWidth,
    height: innerHeight,
  };
}

/** Undefined if the work fails or is late. A frame that hangs never answers at all. */
export async function unlessSlow<T>(work: Promise<T>, timeoutMs: number): Promise<T | undefined> {
  const outcome = await attempt(() => untilAborted(work, AbortSignal.timeout(timeoutMs)));
  return outcome.ok ? outcome.value : undefined;
}

type Answers<Result> = chrome.scripting.InjectionResult<Awaited<Result>>[];

/** Top first. Undefined if the page is closed to extensions, or a frame does not answer in time. */
async function inject<Result>(
  target: chrome.scripting.InjectionTarget,
  func: () => Result,
  world: 'MAIN' | 'ISOLATED',
  timeoutMs = ALL_FRAMES_MS,
): Promise<Answers<Result> | undefined> {
  const injection = chrome.scripting.executeScript({ target, func, world, injectImmediately: true });
  return (await unlessSlow(injection, timeoutMs))?.sort((a, b) => a.frameId - b.frameId);
}

/** Runs a script in every frame, top first. If one of them hangs, the top frame alone answers. */
export async function inFrames<Result>(
  tabId: number,
  func: () => Result,
  world: 'MAIN' | 'ISOLATED',
): Promise<Answers<Result>> {
  return (
    (await inject({ tabId, allFrames: true }, func, world)) ?? (await inject({ tabId }, func, world)) ?? []
  );
}

function toFrames(tabId: number, answers: Answers<ReturnType<typeof describeFrame>> = []): Frame[] {
  return answers.flatMap(({ documentId, result }) =>
    result ? [{ ...result, documentId, target: { tabId, documentIds: [documentId] } }] : [],
  );
}

export async function framesOf(tabId: number): Promise<Frame[]> {
  return toFrames(tabId, await inFrames(tabId, describeFrame, 'ISOLATED'));
}

/** Every frame, or none if one of them hangs: for a caller that must not overlook any. */
export async function everyFrameOf(tabId: number): Promise<Frame[]> {
  return toFrames(
    tabId,
    await inject({ tabId, allFrames: true }, describeFrame, 'ISOLATED', 2 * ALL_FRAMES_MS),
  );
}

export async function mayReadFrame(
  mayRead: Run['mayRead'],
  { owners }: Pick<Frame, 'owners'>,
): Promise<boolean> {
  return !(await Promise.all(owners.map((url) => mayRead(url)))).includes(false);
}
