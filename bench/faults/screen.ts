import type { Page } from 'playwright-core';

/** What the panel shows. */
export interface Screen {
  site: string;
  questions: string[];
  queued: string[];
  /** The last words, which are unique, of each answer that is shown as finished. */
  answers: string[];
  /** Whether the last answer is one of them. */
  finished: boolean;
  buttons: string[];
}

/** `typed` is set when Enter is pressed in the composer. */
export type Sighting = Screen & { typed?: string };

// As text, since the bundler would add helpers of its own to a function.
const READ = `(() => {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
  return {
    site: texts('h1')[0] ?? '',
    questions: texts('[role=log] .user-message'),
    queued: texts('.queue li > span'),
    answers: texts('[role=log] .answer[data-status=done]').flatMap((text) => text.match(/End \\d+\\./g) ?? []),
    finished: [...document.querySelectorAll('[role=log] .answer')].at(-1)?.dataset.status === 'done',
    buttons: [...new Set([...document.querySelectorAll('button')].map((each) => each.ariaLabel ?? each.textContent))],
  };
})()`;

const MARK = 'sighting ';

const WATCH = `{
  let last;
  const report = (typed) => {
    const sighting = JSON.stringify({ ...${READ}, buttons: [], typed });
    if (sighting !== last) console.debug('${MARK}' + sighting);
    last = sighting;
  };
  new MutationObserver(() => report()).observe(document, { subtree: true, childList: true, attributes: true });
  addEventListener('keydown', ({ key, target }) => key === 'Enter' && report(target.value), true);
}`;

export const readScreen = (panel: Page): Promise<Screen> => panel.evaluate(READ);

/** Reports each change as it happens, so that what was shown is known even if the browser dies next. */
export async function watchScreen(panel: Page, see: (sighting: Sighting) => void): Promise<void> {
  panel.on('console', (message) => {
    if (message.text().startsWith(MARK)) see(JSON.parse(message.text().slice(MARK.length)));
  });
  await panel.evaluate(WATCH);
}

/** Presses the last button of that name, if there still is one. */
export function press(panel: Page, name: string): Promise<void> {
  return panel.evaluate((wanted) => {
    [...document.querySelectorAll('button')]
      .findLast((each) => (each.ariaLabel ?? each.textContent) === wanted)
      ?.click();
  }, name);
}
