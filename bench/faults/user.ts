import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { type Extension, launchExtension, until } from '../../tests/support/extension.ts';
import { press, readScreen, type Screen, type Sighting, watchScreen } from './screen.ts';
import type { World } from './world.ts';

const LOOK_EVERY_MS = 100;

/** Someone at the real browser, with a tab for each site and the side panel open. */
export class User {
  extension: Extension;
  panel?: Page;
  readonly tabs = new Map<string, Page>();
  /** The buttons that sites have from now on. */
  buttons: string[] = [];
  readonly #world: World;
  readonly #see?: (sighting: Sighting) => void;

  constructor(world: World, see?: (sighting: Sighting) => void) {
    this.#world = world;
    this.#see = see;
  }

  /** Starts the browser, on the same profile as before if there was one. */
  async launch(): Promise<void> {
    const profile = this.extension?.profile;
    this.extension = await launchExtension({ profile });
    if (!profile) await this.extension.chooseModel(this.#world.baseUrl);
    this.tabs.clear();
    this.panel = undefined;
  }

  stopWorker(): Promise<void> {
    return this.extension.killWorker(this.extension.context.pages()[0]);
  }

  urlOf(site: string): string {
    return `http://${site}/?${new URLSearchParams(this.buttons.map((id) => ['button', id]))}`;
  }

  /** Brings the site's tab to the front, with the panel beside it. Either is opened if need be. */
  async visit(site: string): Promise<void> {
    const tab = this.tabs.get(site) ?? (await this.extension.openTab(this.urlOf(site)));
    this.tabs.set(site, tab);
    await tab.bringToFront();
    if (!this.panel || this.panel.isClosed()) {
      this.panel = await this.extension.openPanel(tab);
      if (this.#see) await watchScreen(this.panel, this.#see);
    }
    await this.waitFor(`the panel to show ${site}`, (screen) => screen.site === site);
  }

  async closeTabs(keep?: string): Promise<void> {
    for (const site of this.tabs.keys()) if (site !== keep) this.tabs.delete(site);
    for (const page of this.extension.context.pages()) {
      if (page.url().startsWith('http') && page !== this.tabs.get(keep)) await page.close();
    }
  }

  /** Not by keys: Chrome keeps DOM nodes for its last 1,000 undo steps, which would pass for a leak. */
  type(text: string): Promise<void> {
    return this.panel.evaluate((value) => {
      const box = document.querySelector<HTMLTextAreaElement>('.composer textarea');
      box.focus();
      // React notices only a value that was set past its own setter.
      Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, 'value').set.call(box, value);
      box.dispatchEvent(new Event('input', { bubbles: true }));
    }, text);
  }

  enter(): Promise<void> {
    return this.panel.keyboard.press('Enter');
  }

  async send(text: string): Promise<void> {
    await this.type(text);
    await this.enter();
  }

  /** Watches the panel until `done`, and meanwhile presses any of the named buttons that it shows. */
  waitFor(what: string, done: (screen: Screen) => unknown, pressing: string[] = []): Promise<Screen> {
    return until(what, async () => {
      const screen = await readScreen(this.panel);
      if (await done(screen)) return screen;
      const name = pressing.find((each) => screen.buttons.includes(each));
      if (name) await press(this.panel, name);
      await sleep(LOOK_EVERY_MS);
    });
  }

  /** Allows all that is asked, until no run is left. */
  settle(): Promise<Screen> {
    return this.waitFor('the run to end', isIdle, ['Allow once']);
  }

  /** Sends a message, and waits for its finished answer. */
  async ask(text: string): Promise<Screen> {
    await this.send(text);
    return this.waitFor(
      `an answer to "${text}"`,
      (screen) =>
        screen.questions.includes(text) && screen.finished && isIdle(screen) && !screen.queued.length,
      ['Allow once'],
    );
  }
}

export const isIdle = ({ buttons }: Screen): boolean =>
  !buttons.includes('Stop') && !buttons.includes('Allow once');
