import { serial, sleep, untilAborted } from '../../../lib/base/async.ts';
import { toDataUrl } from '../../../lib/base/base64.ts';
import { attempt, SidelongError } from '../../../lib/base/failure.ts';
import { originOf } from '../../../lib/base/site.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import type { Screenshot, ScreenshotOptions } from '../../../lib/features/acting/tools/driver.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { everyFrameOf, type Frame, mayReadFrame } from '../../chrome/frames.ts';
import type { CaptureScript } from './capture.content.ts';
import { drawMarks } from './marks.ts';

/** Chrome refuses more than two captures a second. */
const GAP_MS = 600;
const MIN_QUALITY = 35;
const MIN_SIDE_PX = 32;

const script = contentScript<CaptureScript>('capture');
const inTurn = serial();
let lastCapture = 0;

/** Chrome captures whichever tab is in front, so the picture counts only if no other was, even for a moment. */
async function captureOnly(tab: Tab): Promise<string> {
  let disturbed = false;
  const onActivated = ({ windowId }: { windowId: number }): void => {
    disturbed ||= windowId === tab.windowId;
  };
  const onUpdated = (tabId: number, { url }: { url?: string }): void => {
    disturbed ||= tabId === tab.id && url !== undefined && originOf(url) !== originOf(tab.url);
  };
  async function check(): Promise<void> {
    const { active, windowId, url = '' } = await chrome.tabs.get(tab.id);
    if (active && !disturbed && windowId === tab.windowId && originOf(url) === originOf(tab.url)) return;
    throw new SidelongError('tab_changed', 'The tab is no longer in front, so no screenshot was taken.');
  }
  chrome.tabs.onActivated.addListener(onActivated);
  chrome.tabs.onUpdated.addListener(onUpdated);
  try {
    await check();
    lastCapture = Date.now();
    const picture = await chrome.tabs.captureVisibleTab(tab.windowId, { format: 'png' });
    await check();
    return picture;
  } finally {
    chrome.tabs.onActivated.removeListener(onActivated);
    chrome.tabs.onUpdated.removeListener(onUpdated);
  }
}

/** Gives up some quality first, then size. */
async function encode(
  picture: string,
  options: ScreenshotOptions,
  viewportWidth: number,
): Promise<Omit<Screenshot, 'viewport' | 'origins'>> {
  const bitmap = await createImageBitmap(await (await fetch(picture)).blob());
  let scale = Math.min(1, options.maxWidth / bitmap.width, options.maxHeight / bitmap.height);
  let { quality } = options;
  while (scale * Math.min(bitmap.width, bitmap.height) >= MIN_SIDE_PX) {
    const canvas = new OffscreenCanvas(Math.round(bitmap.width * scale), Math.round(bitmap.height * scale));
    const { width, height } = canvas;
    const context = canvas.getContext('2d');
    if (context) context.imageSmoothingQuality = 'high';
    context?.drawImage(bitmap, 0, 0, width, height);
    if (context) drawMarks(context, options.marks, width / viewportWidth);
    const blob = await canvas.convertToBlob({ type: `image/${options.format}`, quality: quality / 100 });
    if (blob.size <= options.maxBytes)
      return { dataUrl: await toDataUrl(blob), bytes: blob.size, width, height };
    if (options.format === 'jpeg' && quality > MIN_QUALITY) quality = Math.max(quality - 15, MIN_QUALITY);
    else scale *= Math.min(0.9, Math.sqrt(options.maxBytes / blob.size));
  }
  throw new SidelongError('payload_too_large', 'No usable screenshot fits within those limits.');
}

async function conceal(tab: Tab, { target, documentId, path }: Frame, everything: boolean): Promise<void> {
  try {
    await script(target).conceal(everything);
  } catch (error) {
    if (path?.length === 0) throw error;
    // Advertisements come and go, and a frame that has gone shows nothing.
    const now = await everyFrameOf(tab.id);
    if (!now.length || now.some((frame) => frame.documentId === documentId)) throw error;
  }
}

export function screenshot(tab: Tab, options: ScreenshotOptions, signal: AbortSignal): Promise<Screenshot> {
  return inTurn(async () => {
    await sleep(Math.max(lastCapture + GAP_MS - Date.now(), 0), signal);
    const frames = (await everyFrameOf(tab.id)).filter(({ width, height }) => width > 1 && height > 1);
    const [top] = frames;
    if (!top)
      throw new SidelongError(
        'page_unreachable',
        'This page or a frame in it is busy, or closed to extensions.',
      );
    let picture: string;
    try {
      const concealing = frames.map(async (frame) =>
        conceal(tab, frame, !(await mayReadFrame(options.mayShow, frame))),
      );
      await untilAborted(Promise.all(concealing), signal);
      picture = await untilAborted(captureOnly(tab), signal);
    } finally {
      for (const { target } of frames) void attempt(() => script(target).restore());
    }
    const viewport = { width: top.width, height: top.height };
    return {
      ...(await encode(picture, options, viewport.width)),
      viewport,
      origins: [...new Set(frames.map(({ origin }) => origin))],
    };
  });
}
