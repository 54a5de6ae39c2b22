import bidiFactory from 'bidi-js';

const bidi = bidiFactory();

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;
/** Radicals, ligatures, presentation forms and wide letters. Not powers or fractions, whose value would change. */
const COMPATIBLE = /[\u2e80-\u2fdf\uf900-\ufdff\ufe70-\ufefc０-９Ａ-Ｚａ-ｚ\uff66-\uff9f]+/g;
/** Fonts draw these radicals and ideographs with one glyph, and Unicode's normal forms do not join them. */
const RADICALS = '⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻲';
const IDEOGRAPHS = '民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙亀';
const MISPLACED_BRACKET = /[([](?=[\s.,،]|$)|(?<=^|\s)[)\]]/g;

/** The letters that a person would type, in place of the glyphs that a font drew. */
export function ordinary(text: string): string {
  return text
    .replace(COMPATIBLE, (run) => run.normalize('NFKC'))
    .replace(/[\u2e80-\u2eff]/g, (radical) => IDEOGRAPHS[RADICALS.indexOf(radical)] ?? radical)
    .replace(/\s+/g, ' ')
    .replace(/\p{Cc}/gu, '');
}

export const hasRightToLeft = (text: string): boolean => text.search(RIGHT_TO_LEFT) >= 0;

export function isRightToLeft(text: string): boolean {
  return 2 * (text.match(RIGHT_TO_LEFT)?.length ?? 0) > (text.match(/\p{L}/gu)?.length ?? 0);
}

/** From reading order to the order on paper. The same steps lead back. */
export function reorder(text: string, rightToLeft: boolean): string {
  const levels = bidi.getEmbeddingLevels(text, rightToLeft ? 'rtl' : 'ltr');
  return bidi
    .getReorderedIndices(text, levels)
    .map((index) => text[index])
    .join('');
}

/** The reading order of text that is given from left to right. */
export function inReadingOrder(drawn: string): string {
  const rightToLeft = isRightToLeft(drawn);
  const plain = reorder(drawn, rightToLeft);
  // Some programs store the bracket that is drawn, and others the one that is meant.
  const mirrored = bidi.getReorderedString(
    drawn,
    bidi.getEmbeddingLevels(drawn, rightToLeft ? 'rtl' : 'ltr'),
  );
  const faults = (text: string): number => text.match(MISPLACED_BRACKET)?.length ?? 0;
  return faults(mirrored) < faults(plain) ? mirrored : plain;
}
