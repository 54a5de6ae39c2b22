import type { getDocumentProxy } from 'unpdf';
import { SidelongError } from '../../../base/failure.ts';
import { hasRightToLeft, reorder } from '../layout/characters.ts';
import type { Placed } from '../layout/lines.ts';

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type PdfPage = Awaited<ReturnType<Pdf['getPage']>>;

/** One of Adobe's character maps, by its file's name in pdf.js. */
export type CharacterMaps = (name: string) => Promise<Uint8Array | undefined>;

export async function openPdf(bytes: Uint8Array, characterMap: CharacterMaps): Promise<Pdf> {
  const { getDocumentProxy, getResolvedPDFJS, registerImageDecoders } = await import('unpdf');
  // Outside the `try`: a library that fails to load is no fault of the file.
  await getResolvedPDFJS();
  registerImageDecoders();
  class BinaryDataFactory {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      const map = kind === 'cMapUrl' && (await characterMap(filename));
      if (map) return map;
      throw new Error(`${filename} is not shipped.`);
    }
  }
  try {
    const options = { verbosity: 0, useWasm: false, useSystemFonts: true, useWorkerFetch: false };
    // pdf.js takes the buffer away from its owner, so it gets a copy.
    return await getDocumentProxy(new Uint8Array(bytes), { ...options, BinaryDataFactory });
  } catch (cause) {
    if (cause instanceof Error && cause.name === 'PasswordException') {
      throw new SidelongError('pdf_locked', 'This PDF is locked with a password, so it could not be read.');
    }
    throw new SidelongError('pdf_invalid', 'This file is damaged, or is not a PDF.', { cause });
  }
}

export interface PageText extends Placed {
  upright: boolean;
}

export async function placedText(page: PdfPage): Promise<PageText[]> {
  // Ligatures are taken apart only once right-to-left text is in order, or their letters would swap.
  const { items } = await page.getTextContent({ disableNormalization: true });
  return items.flatMap((item) => {
    if (!('str' in item) || !item.str.trim()) return [];
    const [a, b, c, d, left, bottom] = item.transform;
    const [stretch, size] = [Math.hypot(a, b) || 1, Math.hypot(c, d) || 1];
    // Measured along the text's own direction, so that turned pages work too.
    const [x, y] = [(left * a + bottom * b) / stretch, (bottom * a - left * b) / stretch];
    const text = hasRightToLeft(item.str) ? reorder(item.str, item.dir === 'rtl') : item.str;
    const upright = Math.abs(b) < 0.1 * stretch;
    if (item.dir === 'ttb') return { text, x: -y, y: x, width: item.height, size, upright };
    return { text, x, y, width: item.width, size, upright };
  });
}
