import type { PageContent, Watcher } from '../content/content.ts';
import { fetchShipped, SHIPPED } from '../content/shipped.ts';
import { withOcr } from '../ocr/with-ocr.ts';
import type { CharacterMaps } from './document.ts';
import { readPdf } from './pdf.ts';

function shippedCharacterMaps(): CharacterMaps {
  let archive: Promise<ArrayBuffer> | undefined;
  return async (name) => {
    archive ??= fetchShipped(SHIPPED.characterMaps()).then((response) => response.arrayBuffer());
    const [bytes, { unzipSync }] = await Promise.all([archive, import('fflate')]);
    return unzipSync(new Uint8Array(bytes), { filter: (file) => file.name === name })[name];
  };
}

/** A PDF, with all that a browser can add: character maps and OCR. */
export function readWholePdf(
  bytes: Uint8Array,
  source: { url: string; title: string },
  watcher?: Watcher,
): Promise<PageContent> {
  return withOcr((ocr) => readPdf(bytes, source, { ...watcher, ocr, characterMap: shippedCharacterMaps() }));
}
