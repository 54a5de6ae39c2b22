// The only way in which reading clicks. Whatever the control is, the click submits nothing and leads nowhere.
import { consequenceOf } from '../../../../page/consequence.ts';
import { activeElement, isHtml, isTag } from '../../../../page/tree.ts';
import { SHOW_MORE } from '../blocks/unread.ts';
import { PRICE } from '../main-content/vocabulary.ts';
import { guardsSecret, labelOf } from '../walk/folds.ts';

/** Lesser commitments than those that `consequenceOf` knows. */
const COMMITS =
  /^\W*(?:accept|agree|approve|archive|cancel|confirm|mark as|reject|reset|submit|unsubscribe|(?:log|sign) ?out)\b|\b(?:unlock|redeem|\d+ (?:credit|coin|token)s?)\b/i;

/** Whether a click would follow a link to another page. */
export function leadsAway(control: Element): boolean {
  return /^(?!#|javascript:(?:void.*|;?)$)./.test(control.closest('a')?.getAttribute('href') ?? '');
}

/** "How do I delete my account?" deletes nothing, but "Delete account?" may. */
function isQuestion(label: string): boolean {
  const words = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(label)]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment }) => segment);
  return (
    /[?？]\W*$/.test(label) &&
    words.length > 3 &&
    !consequenceOf(words[0] ?? '') &&
    !/\b(?:sure|really|ready|want|like) (?:you|to)\b|^really/i.test(label)
  );
}

/** False for a control that may do more than show something. */
export function isHarmless(control: Element): boolean {
  const button = control.closest('button');
  const label = labelOf(control);
  if (button?.form && button.type !== 'button') return false;
  // These change a setting.
  if (control.closest('[role=switch], [role=checkbox], [role=radio], [aria-pressed]:not([aria-expanded])'))
    return false;
  if (isTag(control, 'label', 'input') || control.closest('label, :disabled, [aria-disabled=true]'))
    return false;
  const isGrave = [label, control.ariaLabel ?? '', control.getAttribute('title') ?? ''].some(
    (words) => !isQuestion(words) && (consequenceOf(words) || COMMITS.test(words)),
  );
  // "Read the full report for $9" is a purchase.
  if (SHOW_MORE.test(label) && PRICE.test(label)) return false;
  return !isGrave && !leadsAway(control) && !guardsSecret(control);
}

export interface Guard {
  press(control: Element): void;
  /** Whether a click tried to leave the page, or to change its address. */
  triedToLeave: boolean;
}

/** Runs work that presses controls, and then gives the focus back. */
export async function guarded<T>(page: Document, work: (guard: Guard) => Promise<T>): Promise<T> {
  const view = page.defaultView ?? window;
  const done = new AbortController();
  const options = { signal: done.signal, capture: true };
  const focused = activeElement();
  const refuse = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const guard: Guard = {
    triedToLeave: false,
    press(control): void {
      // Some libraries act as the button goes down.
      for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
        const event = new PointerEvent(type, {
          bubbles: true,
          cancelable: true,
          composed: true,
          pointerType: 'mouse',
        });
        // The page's own handlers come first, since many ignore a click that is already cancelled.
        if (type === 'click' && control.closest('a'))
          view.addEventListener(type, (it) => it === event && it.preventDefault(), { signal: done.signal });
        control.dispatchEvent(event);
      }
    },
  };
  // The user may go on working meanwhile.
  let userActs = false;
  for (const type of ['keydown', 'pointerdown'])
    view.addEventListener(type, ({ isTrusted }) => (userActs ||= isTrusted), options);
  view.addEventListener('submit', (event) => userActs || refuse(event), options);
  // The click that asked the widget still counts as the user's, so the page could open a window with it.
  const { open } = view;
  view.open = (...args) => (userActs ? open.apply(view, args) : null);
  // Browsers without the Navigation API have only the choice of controls to protect them.
  const navigation: EventTarget | undefined = Reflect.get(view, 'navigation');
  navigation?.addEventListener(
    'navigate',
    (event) => {
      if (userActs || Reflect.get(event, 'userInitiated') || !event.cancelable) return;
      refuse(event);
      guard.triedToLeave = true;
    },
    options,
  );
  try {
    return await work(guard);
  } finally {
    done.abort();
    view.open = open;
    // A router that has already drawn the other page goes back to the one that the address names.
    if (guard.triedToLeave) view.dispatchEvent(new PopStateEvent('popstate', { state: view.history.state }));
    const now = activeElement();
    if (now !== focused && !userActs) {
      if (now && isHtml(now)) now.blur();
      if (focused && isHtml(focused)) focused.focus({ preventScroll: true });
    }
  }
}
