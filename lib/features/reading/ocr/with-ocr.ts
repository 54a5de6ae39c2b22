import type { Ocr } from './ocr.ts';
import type { startTesseract } from './tesseract.ts';

/** The engine loads only if `work` meets a picture, and gives its memory back afterwards. */
export async function withOcr<Result>(work: (ocr: Ocr) => Promise<Result>): Promise<Result> {
  let engine: ReturnType<typeof startTesseract> | undefined;
  try {
    return await work({
      recognize: async (picture) => {
        engine ??= import('./tesseract.ts').then(({ startTesseract }) => startTesseract());
        return (await engine).recognize(picture);
      },
    });
  } finally {
    // Whoever asked for a picture to be read has been told of a failure.
    engine?.then(({ close }) => close()).catch(() => {});
  }
}
