export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

export const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

/** WCXB's metric: the overlap of two bags of words. */
export function score(extracted: string, label: string): Score {
  const found = words(extracted);
  const wanted = words(label);
  const left = new Map<string, number>();
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of found) {
    const count = left.get(word) ?? 0;
    if (count > 0) shared++;
    left.set(word, count - 1);
  }
  if (!shared) return { precision: 0, recall: 0, f1: 0 };
  const precision = shared / found.length;
  const recall = shared / wanted.length;
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}
