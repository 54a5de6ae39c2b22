import type { Chord, Modifier } from '../../../page/chord.ts';
import { toLocal } from '../../../page/geometry.ts';
import { lineage } from '../../../page/tree.ts';
import type { Landing } from './spot.ts';

/** As the browser's own input events are: they rise, cross shadow roots and can be cancelled. */
export const USER_EVENT = { bubbles: true, cancelable: true, composed: true };

function modifierFlags(modifiers: Modifier[]): EventModifierInit {
  return {
    altKey: modifiers.includes('alt'),
    ctrlKey: modifiers.includes('control'),
    metaKey: modifiers.includes('meta'),
    shiftKey: modifiers.includes('shift'),
  };
}

export function mouseInit({ hit, point }: Landing, modifiers: Modifier[] = []): MouseEventInit {
  const { x, y } = toLocal(hit, point);
  const position = { clientX: x, clientY: y, screenX: screenX + point.x, screenY: screenY + point.y };
  return { ...USER_EVENT, ...position, ...modifierFlags(modifiers), view: hit.ownerDocument.defaultView };
}

/** Each of these returns false if the page cancelled the event. */
export function firePointer(element: Element, type: string, init: MouseEventInit): boolean {
  const mouse = { pointerId: 1, pointerType: 'mouse', isPrimary: true, pressure: init.buttons ? 0.5 : 0 };
  return element.dispatchEvent(new PointerEvent(type, { ...init, ...mouse }));
}

/** A pointer event, then the mouse event that accompanies it. */
export function fireBoth(element: Element, phase: string, init: MouseEventInit): boolean {
  const allowed = firePointer(element, `pointer${phase}`, init);
  if (!allowed && phase === 'down') return false;
  return element.dispatchEvent(new MouseEvent(`mouse${phase}`, init));
}

export function fireKey(element: Element, type: string, { modifiers, ...key }: Chord): boolean {
  const charCode = type === 'keypress' ? (key.key === 'Enter' ? 13 : key.key.codePointAt(0)) : 0;
  const keyCode = charCode || key.keyCode;
  const init = { ...USER_EVENT, ...key, ...modifierFlags(modifiers), keyCode, charCode, which: keyCode };
  return element.dispatchEvent(new KeyboardEvent(type, init));
}

export function firePaste(element: Element, text: string, html?: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  if (html !== undefined) clipboardData.setData('text/html', html);
  return element.dispatchEvent(new ClipboardEvent('paste', { ...USER_EVENT, clipboardData }));
}

export function announceChange(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

let hovered: WeakRef<Element> | undefined;

/** Moves the pointer onto an element, leaving the one that it was over. */
export function hover(landing: Landing, init: MouseEventInit = mouseInit(landing)): void {
  const { hit } = landing;
  const previous = hovered?.deref();
  hovered = new WeakRef(hit);
  if (previous !== hit) {
    const [left, entered] = [previous?.isConnected ? lineage(previous) : [], lineage(hit)];
    const leaving = { ...init, relatedTarget: hit };
    const entering = { ...init, relatedTarget: left[0] };
    const quiet = { bubbles: false, cancelable: false, composed: false };
    if (left[0]) fireBoth(left[0], 'out', leaving);
    for (const each of left) if (!entered.includes(each)) fireBoth(each, 'leave', { ...leaving, ...quiet });
    fireBoth(hit, 'over', entering);
    for (const each of entered.reverse())
      if (!left.includes(each)) fireBoth(each, 'enter', { ...entering, ...quiet });
  }
  fireBoth(hit, 'move', init);
}
