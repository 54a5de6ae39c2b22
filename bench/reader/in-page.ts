// What training asks of the reader, inside a saved page.
import { candidatesOf } from '../../lib/features/reading/reader/main-content/features.ts';
import { applyRules } from '../../lib/features/reading/reader/main-content/main-content.ts';
import { narrow, setAside } from '../../lib/features/reading/reader/main-content/narrow.ts';
import type { Selection } from '../../lib/features/reading/reader/main-content/selection.ts';
import { subjectOf } from '../../lib/features/reading/reader/main-content/subject.ts';
import { chooseBlocks } from '../../lib/features/reading/reader/read-frame.ts';

export interface Described {
  text: string;
  features: number[];
}

const select = async (): Promise<Selection> =>
  applyRules((await chooseBlocks({ scope: 'main' })).outline, document.title);

/** The blocks that the rules leave to the classifier. */
export async function describe(): Promise<Described[]> {
  const [selection, subject] = [await select(), subjectOf(document)];
  setAside(selection, subject);
  return candidatesOf(selection, subject).map(({ index, features }) => ({
    text: selection.texts[index],
    features,
  }));
}

export async function chosenText(weights: number[]): Promise<string> {
  const selection = await select();
  narrow(selection, subjectOf(document), weights);
  return selection.texts.filter((_, index) => !selection.dropped[index]).join('\n');
}
