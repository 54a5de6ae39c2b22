import { sleep } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import { controlAround, describe } from '../../../page/accessibility.ts';
import { type Modifier, parseModifiers } from '../../../page/chord.ts';
import { elementAt, toLocal } from '../../../page/geometry.ts';
import { holdHover } from '../../../page/locate/hover.ts';
import { isHtml, isTag } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action, Stage } from './action.ts';
import { isTextField, moveCaretToEnd } from './editing.ts';
import { clickEffects } from './effects.ts';
import { fireBoth, firePointer, hover, mouseInit } from './events.ts';
import { identify } from './facts.ts';
import { focus } from './focus.ts';
import { forgetPoint } from './located-points.ts';
import { approach, type Landing, spotOf, subjectOf } from './spot.ts';

const REPEAT_MS = 60;
const BUTTONS = {
  left: { button: 0, buttons: 1, event: 'click' },
  middle: { button: 1, buttons: 4, event: 'auxclick' },
  right: { button: 2, buttons: 2, event: 'contextmenu' },
};

function placeCaret({ hit, point }: Landing): void {
  if (isTextField(hit)) moveCaretToEnd(hit);
  if (!isHtml(hit) || !hit.isContentEditable) return;
  const { x, y } = toLocal(hit, point);
  const caret = hit.ownerDocument.caretRangeFromPoint(x, y);
  if (caret && hit.contains(caret.startContainer)) {
    hit.ownerDocument.getSelection()?.collapse(caret.startContainer, caret.startOffset);
  }
}

async function press(
  landing: Landing,
  name: keyof typeof BUTTONS,
  modifiers: Modifier[],
  count = 1,
): Promise<void> {
  const { hit } = landing;
  const { button, buttons, event } = BUTTONS[name];
  const init = { ...mouseInit(landing, modifiers), button, detail: count };
  if (fireBoth(hit, 'down', { ...init, buttons })) {
    focus(hit);
    placeCaret(landing);
  }
  // Frameworks render in a microtask, which between real events has its turn.
  await Promise.resolve();
  fireBoth(hit, 'up', init);
  firePointer(hit, event, init);
}

function enabled(subject: Element): Element {
  if (!subject.matches(':disabled')) return subject;
  throw new SidelongError('target_not_actionable', `${describe(subject)} is disabled.`);
}

/** What a real click would open, and a scripted one cannot. */
function shortfall(subject: Element): string | undefined {
  if (isTag(subject, 'select')) return 'The list stays shut. Use form.fill.';
  return subject.matches('input[type=file]') ? "Use form.fill, with an attached file's name." : undefined;
}

/** Clicks again where the first click landed, as long as the same thing is there. A second click makes a double one. */
async function clickOn(
  first: Landing,
  [name, url]: [string, string | undefined],
  args: Args<'pointer.click'>,
  { signal }: Stage,
): Promise<number> {
  const modifiers = parseModifiers(args.modifiers);
  for (let count = 2; count <= args.count; count++) {
    await sleep(REPEAT_MS, signal);
    const hit = elementAt(first.point);
    const isSame = hit && (hit === first.hit || describe(controlAround(hit) ?? hit) === name);
    if (!isSame || clickEffects(hit).consequence || clickEffects(hit).destination?.url !== url)
      return count - 1;
    const landing = { hit, point: first.point };
    await press(landing, args.button, modifiers, count);
    if (count === 2) hit.dispatchEvent(new MouseEvent('dblclick', { ...mouseInit(landing), detail: 2 }));
  }
  return args.count;
}

export function click(args: Args<'pointer.click'>): Action {
  const spot = spotOf(args);
  const subject = enabled(subjectOf(spot));
  const modifiers = parseModifiers(args.modifiers);
  const effects = clickEffects(spot.element);
  if (args.count > 1 && (effects.consequence || effects.destination?.method === 'POST' || args.trusted))
    throw new SidelongError('invalid_input', `${describe(subject)} takes one click in a call.`);
  return {
    targets: [subject],
    effects,
    async run(stage): Promise<Value> {
      const landing = await approach(spot, stage);
      const report = { ...landing.point, modifiers, target: identify(subject), note: shortfall(subject) };
      forgetPoint(landing.point);
      hover(landing);
      const name = describe(controlAround(landing.hit) ?? landing.hit);
      await press(landing, args.button, modifiers);
      const clicks =
        args.count > 1 ? await clickOn(landing, [name, effects.destination?.url], args, stage) : undefined;
      return { clicked: true, clicks, ...report };
    },
    ready: async (stage) => [(await approach(spot, stage)).point],
  };
}

export function doubleClick(args: Args<'pointer.double_click'>): Action {
  const spot = spotOf(args);
  return {
    targets: [enabled(subjectOf(spot))],
    effects: clickEffects(spot.element),
    async run(stage): Promise<Value> {
      const landing = await approach(spot, stage);
      forgetPoint(landing.point);
      hover(landing);
      await press(landing, 'left', []);
      await press(landing, 'left', [], 2);
      landing.hit.dispatchEvent(new MouseEvent('dblclick', { ...mouseInit(landing), detail: 2 }));
      return { double_clicked: true, ...landing.point };
    },
  };
}

export function move(args: Args<'pointer.move'>): Action {
  const spot = spotOf(args);
  return {
    targets: [subjectOf(spot)],
    async run(stage): Promise<Value> {
      const landing = await approach(spot, stage);
      hover(landing);
      holdHover(landing.hit);
      return landing.point;
    },
  };
}
