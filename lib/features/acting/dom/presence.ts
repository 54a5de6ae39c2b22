import { sleep } from '../../../base/async.ts';
import type { Point } from '../../../page/geometry.ts';
import { showOnTop } from '../../../page/show-on-top.ts';
import css from './presence.css?inline';

const TRAVEL_MS = 180;
const LINGER_MS = 3000;

/** What the user sees of the agent: a sign while it acts, and a pointer. Both leave soon after it stops. */
export class Presence {
  readonly #host = document.createElement('div');
  readonly #pointer = part('pointer');
  #at: Point | undefined;
  #leaving: ReturnType<typeof setTimeout> | undefined;

  /** Without a `sign` there is only the pointer, as in a frame whose top page shows the sign. */
  constructor(sign?: string) {
    const styles = new CSSStyleSheet();
    styles.replaceSync(css);
    const root = this.#host.attachShadow({ mode: 'closed' });
    root.adoptedStyleSheets = [styles];
    if (sign) root.append(part('frame'), part('sign', sign));
    root.append(this.#pointer);
    this.#pointer.hidden = true;
    this.#host.setAttribute('data-sidelong', 'presence');
    this.#host.ariaHidden = 'true';
  }

  show(): void {
    showOnTop(this.#host);
    clearTimeout(this.#leaving);
    this.#leaving = setTimeout(() => this.hide(), LINGER_MS);
  }

  hide(): void {
    clearTimeout(this.#leaving);
    this.#host.remove();
  }

  place(point: Point): void {
    this.#at = point;
    this.#pointer.hidden = false;
    this.#pointer.style.translate = `${point.x}px ${point.y}px`;
  }

  async travelTo(point: Point, signal: AbortSignal): Promise<void> {
    const from = this.#at ?? { x: innerWidth / 2, y: innerHeight / 2 };
    this.place(point);
    if (document.hidden || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const start = { translate: `${from.x}px ${from.y}px`, offset: 0 };
    this.#pointer.animate([start], { duration: TRAVEL_MS, easing: 'ease-out' });
    await sleep(TRAVEL_MS, signal);
  }
}

function part(className: string, textContent = ''): HTMLElement {
  return Object.assign(document.createElement('div'), { className, textContent });
}
