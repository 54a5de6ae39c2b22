import { boxOf } from '../../page/geometry.ts';
import { showOnTop } from '../../page/show-on-top.ts';
import css from './pointer.css?inline';

const GAP = 10;

/** Rings the control and says what to do with it, until `signal` aborts. Clicks pass through both. */
export function pointAt(element: Element, text: string, signal: AbortSignal): void {
  const host = document.createElement('div');
  const ring = Object.assign(document.createElement('div'), { className: 'ring' });
  const tip = Object.assign(document.createElement('div'), { className: 'tip', textContent: text });
  const styles = new CSSStyleSheet();
  styles.replaceSync(css);
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [styles];
  root.append(ring, tip);
  tip.dir = 'auto';
  host.dataset.sidelong = 'show-me';
  showOnTop(host);
  element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });

  function follow(): void {
    if (signal.aborted) return;
    const { left, top, bottom, width, height } = boxOf(element);
    ring.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    // Above, where it does not cover the list that a field opens.
    const above = top - GAP - tip.offsetHeight;
    const within = Math.min(left, document.documentElement.clientWidth - tip.offsetWidth - GAP);
    tip.style.cssText = `left:${Math.max(GAP, within)}px;top:${above > 0 ? above : bottom + GAP}px`;
    requestAnimationFrame(follow);
  }
  follow();
  signal.addEventListener('abort', () => host.remove());
}
