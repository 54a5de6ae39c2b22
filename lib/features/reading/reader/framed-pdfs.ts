import { toFailure } from '../../../base/failure.ts';
import type { PageContent } from '../content/content.ts';
import { type FrameReading, isReadingOf, PDF } from './frames.ts';

const MAX_PDFS = 5;

/**
 * A frame that shows a PDF has no text of its own. This gives each one that is in view on a page what `read` makes
 * of its file, or a gap that says why that failed.
 */
export async function withPdfs<Frame extends FrameReading>(
  top: FrameReading,
  frames: Frame[],
  read: (frame: Frame) => Promise<PageContent>,
  signal?: AbortSignal,
): Promise<FrameReading[]> {
  const shown = [top, ...frames].flatMap(({ foreign }) => foreign);
  const readings: FrameReading[] = frames.filter(({ contentType }) => contentType !== PDF);
  const pdfs = frames.filter(
    (frame) => frame.contentType === PDF && shown.some((it) => isReadingOf(it, frame)),
  );
  for (const frame of pdfs.slice(0, MAX_PDFS)) {
    const content = await read(frame).catch((error: unknown): PageContent => {
      signal?.throwIfAborted();
      return { ...frame.content, passages: [], gaps: [toFailure(error)] };
    });
    const gaps = content.gaps.map(({ code, message }) => ({
      code,
      message: `Of an embedded PDF: ${message}`,
    }));
    readings.push({ ...frame, content: { ...content, gaps } });
  }
  return readings;
}
