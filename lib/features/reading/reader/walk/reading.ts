import type { ReadOptions, Watcher } from '../../content/content.ts';
import type { Outline } from '../blocks/outline.ts';
import type { Details } from './structure.ts';
import { type WalkOptions, walk } from './walk.ts';

/** All that one reading of a document is asked and given. */
export interface Reading extends ReadOptions, Watcher, WalkOptions {
  /** How long it may scroll and click. */
  withinMs?: number;
}

let details: Details | undefined;

/** What an element shows now. */
export async function lookAtElement(element: Element, options: WalkOptions): Promise<Outline> {
  const outline = walk(element, options, details);
  if (!outline) {
    details = await import('./details.ts');
    return lookAtElement(element, options);
  }
  if (outline.formulas.length) (await import('./formulas.ts')).writeFormulas(outline);
  return outline;
}
