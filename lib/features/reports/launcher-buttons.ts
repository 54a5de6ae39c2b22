import { boundedMatcher } from '../../base/regex-cost.ts';
import { locateAll } from '../../page/locate/locate.ts';
import type { Launcher } from '../site-maps/index.ts';
import css from './launcher-buttons.css?inline';

const SETTLE_MS = 150;
const URL_TEST_MS = 100;

function anchorsOf(launcher: Launcher): Element[] {
  const {
    selector,
    selectors = [],
    text_contains,
    text_equals,
    url_contains = '',
    url_matches = '',
  } = launcher;
  try {
    const { href } = location;
    if (!href.includes(url_contains)) return [];
    if (!boundedMatcher(new RegExp(url_matches))(href, 0, Date.now() + URL_TEST_MS)) return [];
    const list = [selector, ...selectors].filter(Boolean).join(',');
    const found = locateAll({ selector: list, text_contains, text_equals });
    return found.filter(({ ownerDocument }) => ownerDocument === document).slice(0, launcher.max_instances);
  } catch {
    // A selector or a pattern that cannot be used matches nothing.
    return [];
  }
}

/** Keeps launchers in a page that re-renders and changes its address. It runs in the page. */
export class LauncherButtons {
  readonly #onLaunch: (id: string) => void;
  readonly #observer = new MutationObserver(() => this.#schedule());
  readonly #sheet = new CSSStyleSheet();
  /** For each launcher, its button beside each anchor. */
  #placed = new Map<Launcher, Map<Element, HTMLElement>>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(onLaunch: (id: string) => void) {
    this.#onLaunch = onLaunch;
    this.#sheet.replaceSync(css);
    navigation.addEventListener('currententrychange', () => this.#schedule());
  }

  show(launchers: Launcher[]): void {
    for (const buttons of this.#placed.values()) for (const button of buttons.values()) button.remove();
    this.#placed = new Map(launchers.map((launcher) => [launcher, new Map()]));
    if (launchers.length) this.#observer.observe(document, { childList: true, subtree: true });
    else this.#observer.disconnect();
    this.#place();
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#place();
    }, SETTLE_MS);
  }

  #place(): void {
    for (const [launcher, buttons] of this.#placed) {
      const anchors = anchorsOf(launcher);
      for (const [anchor, button] of buttons) {
        if (anchors.includes(anchor) && button.isConnected) continue;
        button.remove();
        buttons.delete(anchor);
      }
      for (const anchor of anchors.filter((one) => !buttons.has(one) && one !== document.documentElement)) {
        const button = this.#button(launcher);
        anchor.insertAdjacentElement(launcher.placement, button);
        buttons.set(anchor, button);
      }
    }
    this.#observer.takeRecords();
  }

  #button({ id, label = id, title = '' }: Launcher): HTMLElement {
    const host = document.createElement('span');
    host.dataset.sidelong = 'launcher';
    const root = host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [this.#sheet];
    const button = Object.assign(document.createElement('button'), {
      type: 'button',
      textContent: label,
      title,
    });
    root.append(button);
    button.addEventListener('click', (event) => {
      // It may sit inside a link.
      event.preventDefault();
      event.stopPropagation();
      if (event.isTrusted) this.#onLaunch(id);
    });
    return host;
  }
}
