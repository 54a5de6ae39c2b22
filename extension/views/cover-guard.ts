import { adoptStyles } from '../../components/ui/styles.ts';

/** Longer than it takes to notice that something has appeared under the pointer. */
const SETTLE_MS = 600;
const CONTROL = ':is(a, button, input, select, textarea, label, summary)';
/** Listing what is safe, not what is dangerous, means that a control added later starts out guarded. */
const HARMLESS = ':is(.screen-bar, .composer, [data-harmless])';
const GUARDED = `:root:not([data-sight="clear"]) ${CONTROL}:is([data-guarded], :not(${HARMLESS}, ${HARMLESS} *))`;

const CSS = `
  ${GUARDED} { pointer-events: none; }
  [data-sight="covered"]${GUARDED} { opacity: 0.5; }
`;

/**
 * A page can fade or cover a frame of Sidelong's, and so steal a click on an approval, a link or a setting. Controls
 * work only once the whole frame, and the question in it, have been in plain sight for a moment.
 */
export function guardAgainstCover(showCovered: (covered: boolean) => void): void {
  const root = document.documentElement;
  let visible = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function settle(): void {
    clearTimeout(timer);
    root.dataset.sight = 'settling';
    if (visible) showCovered(false);
    timer = setTimeout(() => {
      root.dataset.sight = visible ? 'clear' : 'covered';
      if (!visible) showCovered(true);
    }, SETTLE_MS);
  }

  function block(event: Event): void {
    const moving = event instanceof KeyboardEvent && event.key === 'Tab';
    if (moving || !(event.target instanceof Element) || !event.target.closest(GUARDED)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  adoptStyles(document, CSS);
  for (const type of ['click', 'keydown']) window.addEventListener(type, block, { capture: true });

  // IntersectionObserver v2, which TypeScript's DOM types lack.
  const options = { threshold: 0.99, trackVisibility: true, delay: 100 };
  new IntersectionObserver((entries) => {
    const entry = entries.at(-1);
    visible = Boolean(
      entry && 'isVisible' in entry && entry.isVisible && entry.intersectionRatio >= options.threshold,
    );
    settle();
  }, options).observe(root);

  // By the card and not by the state, since the chat and the bridge both ask, and a card can load late.
  let cards: Element[] = [];
  new MutationObserver(() => {
    const shown = [...document.querySelectorAll('.question-card, .report-link')];
    if (shown.some((card) => !cards.includes(card))) settle();
    cards = shown;
  }).observe(root, { childList: true, subtree: true });
}
