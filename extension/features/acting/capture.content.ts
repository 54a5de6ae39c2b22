import { sleep } from '../../../lib/base/async.ts';
import { FIELDS, isSecretField, OWN_INTERFACE } from '../../../lib/page/off-limits.ts';
import { withShadowRoots } from '../../../lib/page/tree.ts';
import { expose } from '../../chrome/expose.ts';

/** The page comes back by itself if the worker dies before it can ask. */
const LONGEST_MS = 10_000;

let undo: (() => void)[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

/** An animation changes how an element looks with nothing for the page to observe. */
function cover(element: Element, look: Keyframe): void {
  const animation = element.animate([look, look], LONGEST_MS);
  undo.push(() => animation.cancel());
}

/** Sidelong's hosts guard their styles with important rules, which only a rule from within can outrank. */
function hide(element: Element): void {
  cover(element, { opacity: 0 });
  const root = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
  if (!root) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(':host, :host > * { opacity: 0 !important; transition: none !important }');
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  undo.push(() => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  });
}

function restore(): void {
  clearTimeout(timer);
  for (const step of undo) step();
  undo = [];
}

/** Hides Sidelong, and greys out password and card fields, or everything. Resolves once that is painted. */
async function conceal(everything: boolean): Promise<void> {
  restore();
  timer = setTimeout(restore, LONGEST_MS);
  for (const root of withShadowRoots(document)) {
    for (const element of root.querySelectorAll(OWN_INTERFACE)) hide(element);
    for (const field of root.querySelectorAll(FIELDS))
      if (isSecretField(field)) cover(field, { filter: 'contrast(0)' });
    // The top layer does not take the root's opacity.
    if (everything)
      for (const raised of root.querySelectorAll(':modal, :popover-open')) cover(raised, { opacity: 0 });
  }
  if (everything) cover(document.documentElement, { opacity: 0 });
  const painted = new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  // A frame that is out of view is never painted.
  if (undo.length) await Promise.race([painted, sleep(window === top ? 2000 : 300)]);
}

const api = { conceal, restore };

export type CaptureScript = typeof api;

expose('capture', api);
