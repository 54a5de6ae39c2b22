import { statesOf } from '../locate/accessibility.ts';
import { selectAll } from '../locate/selectors.ts';
import { fieldValue, shownText } from '../locate/text.ts';
import { describeTarget } from './describe.ts';
import type { Target } from './target.ts';

const MAX_CHARS = 200_000;

/** An element that the agent is about to use, and the state of the page at that moment. */
export interface Sighting {
  target?: Target;
  /** Equal for a page that looks the same and holds the same. */
  state: number;
}

function pageState(): number {
  const fields = selectAll(document, 'input, textarea, select').map((each) => [
    fieldValue(each),
    statesOf(each),
  ]);
  const all = JSON.stringify([location.href, shownText(document.body, MAX_CHARS), fields]);
  let hash = 0;
  for (let at = 0; at < all.length; at++) hash = (Math.imul(hash, 31) + all.charCodeAt(at)) | 0;
  return hash;
}

export function sight(element: Element | undefined): Sighting {
  return { target: element && describeTarget(element), state: pageState() };
}
