import type { KeyboardEvent as ReactKeyboardEvent } from 'react';

type KeyEvent = KeyboardEvent | ReactKeyboardEvent;

/** The key that was pressed, unless it was meant for an input method, which uses Enter, Escape and the arrows. */
export function pressedKey(event: KeyEvent): string {
  const { key, isComposing, keyCode } = 'nativeEvent' in event ? event.nativeEvent : event;
  // Safari ends a composition before the Enter that confirms it, which then only keyCode 229 gives away.
  return isComposing || keyCode === 229 ? 'Process' : key;
}

export function isSendKey(event: KeyEvent): boolean {
  return pressedKey(event) === 'Enter' && !event.shiftKey;
}

/** A `keydown` handler. A key that it acts on is marked as used, so that Escape closes one thing at a time. */
export function onKeys(actions: Record<string, (() => unknown) | false>): (event: KeyEvent) => void {
  return (event) => {
    const act = actions[pressedKey(event)];
    if (!act || event.defaultPrevented) return;
    event.preventDefault();
    act();
  };
}
