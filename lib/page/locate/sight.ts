import { checkedState, statesOf } from '../accessibility.ts';
import { selectAll } from '../selectors.ts';
import { collapse, fieldValue, spokenText } from '../text.ts';
import { describeTarget } from './describe.ts';
import type { Target } from './target.ts';

/** An element that the agent is about to use, and the state of the page at that moment. */
export interface Sighting {
  target?: Target;
  /** Equal for a page that looks the same and holds the same. */
  state: number;
  /** Whether the element is a checkbox that is on. */
  checked?: boolean;
  /** Whether the element is a field with text that typing would leave in place. */
  keepsText: boolean;
  /** Another for each page load. */
  load: number;
  shown?: string;
}

export const MAX_PAGE_CHARS = 100_000;

const pageText = (): string => spokenText(document.body, MAX_PAGE_CHARS);

/** The page's text, to tell later what a step added. Part of it would not do for that. */
export function wholeText(text = pageText()): string | undefined {
  return text.length < MAX_PAGE_CHARS ? text : undefined;
}

function pageState(text: string): number {
  const fields = selectAll(document, 'input, textarea, select').map((each) => [
    fieldValue(each),
    statesOf(each),
  ]);
  const all = JSON.stringify([location.href, text, fields]);
  let hash = 0;
  for (let at = 0; at < all.length; at++) hash = (Math.imul(hash, 31) + all.charCodeAt(at)) | 0;
  return hash;
}

function keepsText(field: Element): boolean {
  const selected = field.ownerDocument.getSelection()?.toString() ?? '';
  const value = collapse(fieldValue(field) ?? '');
  return value !== '' && value !== collapse(selected);
}

export function sight(element: Element | undefined): Sighting {
  const text = pageText();
  return {
    target: element && describeTarget(element),
    state: pageState(text),
    checked: element && checkedState(element),
    keepsText: element !== undefined && keepsText(element),
    load: performance.timeOrigin,
    shown: wholeText(text),
  };
}
