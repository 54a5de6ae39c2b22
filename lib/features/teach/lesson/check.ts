import { httpUrl } from '../../../base/url.ts';
import { type Check, type Lesson, type LessonStep, parametersOf, slug, targetIn } from './lesson.ts';
import type { PageText } from './page-text.ts';

const MAX_SIGN_CHARS = 80;
const SOUNDS_DONE = /\b(?:saved|added|created|sent|updated|deleted|removed|submitted|success\w*|thanks?)\b/i;

/** Spaces differ between the ways in which a page is read. */
const squeezed = (text: string): string => text.toLowerCase().replace(/\s+/g, '');
const shows = (text: string): Check => ({ kind: 'shows', text });

/** The part of an address that does not depend on the item. */
function lastingAddress(url: string, examples: string[]): string {
  const { pathname = '/', hash = '' } = httpUrl(url) ?? {};
  const parts = (pathname + (/^#[/!]./.test(hash) ? hash : '')).split(/(?<=\/)/);
  const varies = parts.findIndex(
    (part) => /\d/.test(part) || examples.some((each) => slug(each) && slug(part, 20).includes(slug(each))),
  );
  return parts.slice(0, varies < 0 ? undefined : varies).join('');
}

/** The signs of success that the end of a demonstration gives, best first. */
function* signsOf(steps: LessonStep[], end: PageText, before: string | undefined): Generator<Check> {
  const parameters = parametersOf(steps);
  const worded = parameters.filter(
    ({ example, kind, optional }) => !kind && !optional && /\p{L}.*\p{L}.*\p{L}/u.test(example),
  );
  const [shownNow, shownBefore] = [squeezed(end.text), before === undefined ? before : squeezed(before)];
  const isShown = (text: string): boolean => shownNow.includes(squeezed(text));
  const isNew = (text: string): boolean => isShown(text) && shownBefore?.includes(squeezed(text)) === false;
  const isLine = (text: string): boolean => end.lines.some((line) => squeezed(line) === squeezed(text));
  // A number, or what was entered, would be another the next time.
  const lasts = (text: string): boolean =>
    text.length <= MAX_SIGN_CHARS &&
    /^\P{N}*\p{L}\P{N}*$/u.test(text) &&
    !worded.some(({ example }) => squeezed(text).includes(squeezed(example)));
  const typed = worded.filter(({ name }) =>
    steps.some(({ gesture, parameter }) => gesture.kind === 'type' && parameter === name),
  );
  const rows = worded.filter(({ name }) => steps.some(({ rowParameter }) => rowParameter === name));
  const fresh = end.lines.filter((line) => lasts(line) && isNew(line));

  for (const { name, example } of typed) if (isNew(example)) yield shows(`{${name}}`);
  yield* end.announcements.filter((text) => lasts(text) && isNew(text)).map(shows);
  yield* fresh.filter((line) => SOUNDS_DONE.test(line)).map(shows);
  for (const { name, example } of rows) if (!isShown(example)) yield { kind: 'hides', text: `{${name}}` };
  for (const { name, example } of typed) if (isShown(example)) yield shows(`{${name}}`);
  // A page about one item has that item's headings.
  for (const { name, example } of rows) {
    if (end.headings.some((text) => squeezed(text).includes(squeezed(example)))) yield shows(`{${name}}`);
  }
  yield* end.headings.filter((text) => lasts(text) && isNew(text)).map(shows);
  // With parameters, any other new text may belong to the values that were used.
  if (!parameters.length) yield* fresh.map(shows);
  const last = steps.at(-1);
  const { role, name, row } =
    (last?.gesture.kind === 'click' && !last.parameter && targetIn(last.gesture)) || {};
  const wasShown = name && shownBefore?.includes(squeezed(name));
  if (role === 'button' && !row && wasShown && lasts(name) && !isLine(name))
    yield { kind: 'hides', text: name };
}

const collects = (steps: LessonStep[]): boolean => steps.some(({ gesture }) => gesture.kind === 'collect');

/** `before` is the page's text just before the last click or key. A list ends on any page, and is its own proof. */
export function suggestCheck(steps: LessonStep[], end: PageText, before?: string): Check {
  if (collects(steps)) return { kind: 'address', text: '/' };
  const [best] = signsOf(steps, end, before);
  const examples = parametersOf(steps).map(({ example }) => example);
  return best ?? { kind: 'address', text: lastingAddress(end.url, examples) };
}

/** Whether the check holds before the action has done anything. */
export function provesNothing({ steps, check }: Lesson): boolean {
  const [first] = steps;
  const began = first?.gesture.kind === 'open' ? first.gesture.url : '';
  return check.kind === 'address' && !collects(steps) && began.includes(check.text);
}
