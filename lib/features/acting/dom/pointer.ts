import { SidelongError } from '../../../base/failure.ts';
import { describe } from '../../../page/accessibility.ts';
import { type Modifier, parseModifiers } from '../../../page/chord.ts';
import { toLocal } from '../../../page/geometry.ts';
import { holdHover } from '../../../page/locate/hover.ts';
import { isHtml, isTag } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action } from './action.ts';
import { isTextField, moveCaretToEnd } from './editing.ts';
import { clickEffects } from './effects.ts';
import { fireBoth, firePointer, hover, mouseInit } from './events.ts';
import { identify } from './facts.ts';
import { focus } from './focus.ts';
import { forgetPoint } from './located-points.ts';
import { approach, type Landing, spotOf, subjectOf } from './spot.ts';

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
  if (isTag(subject, 'select')) return 'The list stays shut. Use select.choose.';
  if (navigator.userActivation.isActive) return undefined;
  if (subject.matches('input[type=file]')) return 'Only the user can choose a file.';
  return isTag(subject, 'a') && subject.target === '_blank'
    ? `The browser may have blocked the new tab for ${subject.href}`
    : undefined;
}

export function click(args: Args<'pointer.click'>): Action {
  const spot = spotOf(args);
  const subject = enabled(subjectOf(spot));
  const modifiers = parseModifiers(args.modifiers);
  return {
    targets: [subject],
    effects: clickEffects(spot.element),
    async run(stage): Promise<Value> {
      const landing = await approach(spot, stage);
      const report = { ...landing.point, modifiers, target: identify(subject), note: shortfall(subject) };
      forgetPoint(landing.point);
      hover(landing);
      await press(landing, args.button, modifiers);
      return { clicked: true, ...report };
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
