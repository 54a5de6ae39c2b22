import type { Placed } from '../layout/lines.ts';

export interface Ocr {
  /** The words in a picture, in reading order, in pixels from its bottom left. */
  recognize(picture: HTMLCanvasElement): Promise<Placed[]>;
}

export const OCR_CAVEAT = 'It knows English letters only, and may misread or miss words and numbers.';
