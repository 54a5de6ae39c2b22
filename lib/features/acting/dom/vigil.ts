import * as z from 'zod/mini';
import { sleep } from '../../../base/async.ts';
import { parseJson } from '../../../base/json.ts';
import { describe } from '../../../page/accessibility.ts';
import { busySigns } from '../../../page/busy.ts';
import { documents } from '../../../page/locate/traits.ts';
import { isOwnInterface, isOwnRoot, isSecretField } from '../../../page/off-limits.ts';
import { clip } from '../../../page/text.ts';
import { isElement, isTag, withShadowRoots } from '../../../page/tree.ts';
import type { DialogAnswer, Happenings } from '../primitives/protocol.ts';
import { resolveUrl } from './forms.ts';

const POLL_MS = 40;
const QUIET_MS = 200;
/** Pages wait about this long after a key before they look anything up. */
const DEBOUNCE_MS = 500;
/** A clock or a carousel never comes to rest, and a long poll never ends. */
const MAX_RESTLESS_MS = 2000;
const MAX_LOADING_MS = 5000;
const MAX_NOTED = 5;

const dialogSchema = z.object({ kind: z.enum(['alert', 'confirm', 'prompt']), message: z.string() });
const popupSchema = z.object({ url: z.string().check(z.maxLength(16_000)) });
const detailOf = (event: Event): unknown => parseJson(String(Reflect.get(event, 'detail')));

const textOf = (nodes: NodeList): string =>
  Array.from(nodes, ({ textContent }) => textContent?.trim()).join('');

/** What fades in cannot be seen yet, and what fades out is still in the way. */
export function isAnimating(): boolean {
  return document
    .getAnimations()
    .some(
      ({ playState, effect }) =>
        playState === 'running' && Number(effect?.getComputedTiming().endTime) <= 1000,
    );
}

/** Keeps watch from the start of an action until the page has come to rest. */
export class Vigil {
  readonly #happened: Happenings = { load: performance.timeOrigin, dialogs: [], invalid: [] };
  readonly #listening = new AbortController();
  readonly #observer = new MutationObserver((records) => this.#noteChanges(records));
  readonly #answers: DialogAnswer[];
  readonly #wasBusy: Set<Element>;
  readonly #links: [click: Event, url: string][] = [];
  #requests = 0;
  #lastStir: number | undefined;
  #typed = false;

  /** `answers` are the user's, for dialogs that the action is known to raise. A page that has just loaded has none. */
  constructor(answers?: DialogAnswer[]) {
    this.#answers = [...(answers ?? [])];
    this.#wasBusy = new Set(answers ? busySigns() : []);
    const { signal } = this.#listening;
    const on = (target: EventTarget | undefined, type: string, listener: (event: Event) => void): void =>
      target?.addEventListener(type, listener, { signal, capture: true });
    on(window, 'sidelong-dialog', (event) => this.#answer(event));
    on(window, 'sidelong-popup', (event) => {
      const url = popupSchema.safeParse(detailOf(event)).data?.url;
      this.#happened.popup ??= url && resolveUrl(url, document.documentElement);
    });
    on(window, 'sidelong-request', () => {
      this.#requests++;
      this.#happened.didMore = true;
    });
    on(window, 'sidelong-response', () => {
      this.#requests = Math.max(this.#requests - 1, 0);
      this.#stir();
    });
    // Without a real click the browser opens no tab, unless the user has let the site do so.
    on(window, 'click', (event) => {
      const link = event.composedPath().find((each) => each instanceof HTMLAnchorElement);
      if (link?.target !== '_blank' || link.hasAttribute('download') || isOwnInterface(link)) return;
      this.#links.push([event, link.href]);
    });
    on(window.navigation, 'navigate', (event) => this.#noteTrip(event as NavigateEvent));
    for (const each of documents()) {
      on(each, 'invalid', (event) => this.#noteInvalid(event.target as Element));
      on(each, 'input', () => {
        this.#typed = true;
      });
      for (const root of withShadowRoots(each).filter(
        (root) => !('host' in root && isOwnInterface(root.host)),
      ))
        this.#observer.observe(root, {
          subtree: true,
          childList: true,
          characterData: true,
          attributes: true,
        });
    }
    const loads = new PerformanceObserver(() => this.#stir());
    loads.observe({ type: 'resource' });
    signal.addEventListener('abort', () => loads.disconnect());
  }

  #stir(): void {
    this.#lastStir = performance.now();
  }

  #noteChanges(records: MutationRecord[]): void {
    for (const { type, target, addedNodes, removedNodes } of records) {
      const nodes = type === 'childList' ? [...addedNodes, ...removedNodes] : [target];
      if (nodes.every((node) => isElement(node) && isOwnRoot(node))) continue;
      this.#stir();
      if (type === 'characterData' || textOf(addedNodes) !== textOf(removedNodes))
        this.#happened.didMore = true;
    }
  }

  #answer(event: Event): void {
    const dialog = dialogSchema.safeParse(detailOf(event)).data;
    if (!dialog) return;
    event.preventDefault();
    const message = clip(dialog.message, 2000);
    const at = this.#answers.findIndex((each) => each.kind === dialog.kind && each.message === message);
    const [answer] = at < 0 ? [] : this.#answers.splice(at, 1);
    if (answer) dispatchEvent(new CustomEvent('sidelong-answer', { detail: answer.text }));
    if (this.#happened.dialogs.length < MAX_NOTED)
      this.#happened.dialogs.push({ kind: dialog.kind, message, accepted: Boolean(answer) });
  }

  #noteTrip(event: NavigateEvent): void {
    const { downloadRequest, destination } = event;
    if (downloadRequest !== null) this.#happened.download = clip(downloadRequest || destination.url, 300);
    else if (!destination.sameDocument) this.#happened.leaving = true;
  }

  #noteInvalid(field: Element): void {
    if (!isTag(field, 'input', 'select', 'textarea') || isOwnInterface(field)) return;
    const why = isSecretField(field) ? 'Only the user can fill it.' : clip(field.validationMessage, 200);
    const line = `${describe(field)}: ${why}`;
    const { invalid } = this.#happened;
    if (invalid.length < MAX_NOTED && !invalid.includes(line)) invalid.push(line);
  }

  /** Resolves once the page is at rest, is being left, or has had long enough. */
  async settle(signal: AbortSignal): Promise<void> {
    const start = performance.now();
    for (let restless = 0; !this.#happened.leaving; ) {
      const before = performance.now();
      await sleep(POLL_MS, signal);
      const now = performance.now();
      if (this.#requests || busySigns().some((each) => !this.#wasBusy.has(each))) {
        if (now - start > MAX_LOADING_MS) return;
        this.#stir();
        continue;
      }
      restless += now - before;
      const least = this.#typed || this.#lastStir === undefined ? DEBOUNCE_MS : QUIET_MS;
      const isQuiet = now - start >= least && now - (this.#lastStir ?? start) >= QUIET_MS && !isAnimating();
      if (isQuiet || restless > MAX_RESTLESS_MS) return;
    }
  }

  soFar(): Happenings {
    this.#noteChanges(this.#observer.takeRecords());
    const [, link] = this.#links.find(([{ defaultPrevented }]) => !defaultPrevented) ?? [];
    return { popup: link, ...this.#happened };
  }

  end(): void {
    this.#observer.disconnect();
    this.#listening.abort();
  }
}

export const unhookPage = (): void => void dispatchEvent(new Event('sidelong-unhook'));
