import { newId } from '../../../base/id.ts';
import { describeTarget } from '../../../page/locate/describe.ts';
import { wholeText } from '../../../page/locate/sight.ts';
import { holdingDigits } from './digits.ts';
import { watchGestures } from './gestures.ts';
import { listAround } from './list.ts';
import { clickedBy, listen } from './listen.ts';
import type { RecorderEvent, RecorderMode } from './protocol.ts';
import { type Sign, showSign } from './sign.ts';

type Send = (event: RecorderEvent) => void;

/** Gives the function that sends what is held back. */
function record(send: Send, signal: AbortSignal): () => void {
  const ids = new WeakMap<Element, string>();
  const { emit, release } = holdingDigits((gesture, on) => {
    const element = ids.get(on) ?? newId();
    ids.set(on, element);
    const presses = /^(?:click|double_click|key)$/.test(gesture.kind);
    send({ type: 'gesture', gesture, element, shown: presses ? wholeText() : undefined });
  });
  watchGestures(emit, signal);
  // The browser's own address bar and Reload fire no such event.
  navigation.addEventListener(
    'navigate',
    ({ isTrusted, navigationType, destination }) => {
      if (!isTrusted || navigationType === 'traverse' || destination.sameDocument) return;
      release();
      send({ type: 'leaving' });
    },
    { signal },
  );
  return release;
}

function point(send: Send, sign: Sign, signal: AbortSignal): void {
  const swallow = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  listen(
    {
      pointerover: (_, on) => sign.outline(clickedBy(on)),
      focusin: (_, on) => sign.outline(on),
      pointerdown: swallow,
      mousedown: swallow,
      pointerup: swallow,
      mouseup: swallow,
      click: (event, on) => {
        swallow(event);
        send({ type: 'pointed', target: describeTarget(clickedBy(on)), list: listAround(on) });
      },
    },
    signal,
  );
}

/** The recorder of this document. Gives the function that sets its mode. `signs` are what the user sees in each. */
export function createRecorder(
  send: Send,
  signs: Record<'record' | 'point', string>,
): (mode: RecorderMode) => void {
  let current: RecorderMode = 'off';
  let running: AbortController | undefined;
  let release: (() => void) | undefined;

  function setMode(mode: RecorderMode): void {
    // Finish sets the mode again, to have the last events.
    release?.();
    if (mode === current) return;
    running?.abort();
    running = new AbortController();
    if (current === 'off') send({ type: 'arrived', url: location.href });
    current = mode;
    if (mode === 'off') return;
    const sign = showSign(mode, signs[mode], running.signal);
    if (mode === 'record') release = record(send, running.signal);
    else point(send, sign, running.signal);
  }

  // A page that comes back from the cache must not still be recording.
  addEventListener('pagehide', ({ isTrusted }) => isTrusted && setMode('off'));
  return setMode;
}
