import type { Frame, Locator, Page } from 'playwright-core';

/** The chat as a user meets it, the same in the panel, the overlay and the widget. */
export function chatIn(view: Page | Frame | Locator) {
  const log = view.getByRole('log', { name: 'Conversation' });
  const box = view.getByRole('textbox', { name: 'Message', exact: true });
  const button = (name: string) => view.getByRole('button', { name, exact: true });
  return {
    log,
    box,
    button,
    text: () => log.innerText({ timeout: 5000 }),
    /** Waits until the transcript shows the text. */
    shows: (text: string | RegExp) => log.getByText(text).first().waitFor(),
    /** Waits until no answer is being written. */
    idle: () => button('Stop').waitFor({ state: 'detached' }),
    summarize: () => button('Summarize this page').click(),
    async ask(text: string) {
      await box.fill(text);
      await box.press('Enter');
    },
  };
}

/** A promise for a scripted reply's `hold`, and the function that lets the reply go on. */
export function gate() {
  let release: () => void;
  const hold = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { hold, release };
}
