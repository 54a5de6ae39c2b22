/**
 * Keeps typing in the widget from the page's shortcuts. Stopping an event as it bubbles would miss capturing
 * listeners, so it is stopped at the window, and a copy that cannot leave the shadow root takes its place.
 */
export function containKey(event: KeyboardEvent, root: ShadowRoot): void {
  const path = event.composedPath();
  // A page's focus trap has to see Tab.
  if (!path.includes(root) || event.key === 'Tab') return;
  event.stopImmediatePropagation();
  const init = new Proxy(event, {
    get: (_, name: keyof KeyboardEvent) => name !== 'composed' && event[name],
  });
  if (!path[0]?.dispatchEvent(new KeyboardEvent(event.type, init))) event.preventDefault();
}

export function containEvents(root: ShadowRoot, signal: AbortSignal): void {
  for (const type of ['input', 'beforeinput', 'paste', 'copy', 'cut', 'drop'])
    root.addEventListener(type, (event) => event.stopPropagation(), { signal });
  // Many dialogs close at a click outside their own box.
  root.addEventListener('click', (event) => root.host.closest('dialog') && event.stopPropagation(), {
    signal,
  });
}
