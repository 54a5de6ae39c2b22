import { newId } from '../../../base/id.ts';
import { parseJson, textOf } from '../../../base/json.ts';
import { holdsSecret, isSecretName } from '../../../base/secrets/data.ts';
import { describeTarget } from '../../../page/locate/describe.ts';
import { wholeText } from '../../../page/locate/sight.ts';
import { describeSpot } from '../../../page/locate/spot.ts';
import { textIn } from '../../../page/locate/traits.ts';
import { isSecretField } from '../../../page/off-limits.ts';
import { holdingDigits } from './digits.ts';
import { watchGestures } from './gestures.ts';
import { itemAround, listAround } from './list.ts';
import { clickedBy, listen } from './listen.ts';
import type { Picked, RecorderEvent, RecorderMode } from './protocol.ts';
import { type Sign, showSign } from './sign.ts';

type Send = (event: RecorderEvent) => void;

function answerIn(event: Event): RecorderEvent {
  const { kind, message, answer } = Object(parseJson(String(Reflect.get(event, 'detail'))));
  if (answer === false || answer === null) return { type: 'answered' };
  const text = textOf(answer);
  if (text && (isSecretName(String(message)) || holdsSecret(text)))
    return { type: 'skipped', what: 'dialog' };
  return { type: 'answered', dialog: { kind, message, text } };
}

function pickedAt(element: Element): Picked {
  const items = itemAround(element)?.parentElement;
  const text = isSecretField(element) ? '' : textIn(element);
  return {
    spot: describeSpot(element),
    text,
    lead: element.previousSibling?.nodeValue?.slice(-60),
    list: items ? { spot: describeSpot(items), count: items.childElementCount } : undefined,
  };
}

/** Gives the function that sends what is held back. */
function record(send: Send, signal: AbortSignal): () => void {
  const ids = new WeakMap<Element, string>();
  const { emit, release } = holdingDigits((gesture, on) => {
    const element = ids.get(on) ?? newId();
    ids.set(on, element);
    const presses = /^(?:click|double_click|key)$/.test(gesture.kind);
    send({ type: 'gesture', gesture, element, shown: presses ? wholeText() : undefined });
  });
  watchGestures(emit, (what) => send({ type: 'skipped', what }), signal);
  // The page could send this too. It adds only an answer to the user's own press, which the review shows.
  addEventListener('sidelong-answered', (event) => send(answerIn(event)), { signal });
  signal.addEventListener('abort', () => dispatchEvent(new Event('sidelong-recorded')));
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
        send({
          type: 'pointed',
          target: describeTarget(clickedBy(on)),
          list: listAround(on),
          picked: pickedAt(on),
        });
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
