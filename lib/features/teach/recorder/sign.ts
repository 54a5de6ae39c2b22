import { boxOf } from '../../../page/geometry.ts';
import { showOnTop } from '../../../page/show-on-top.ts';
import css from './sign.css?inline';

export interface Sign {
  /** Frames the element that a click would pick. */
  outline(element: Element): void;
}

/** Tells the user that the page is being recorded, until `signal` aborts. */
export function showSign(mode: string, text: string, signal: AbortSignal): Sign {
  const part = (className: string, textContent = ''): HTMLElement =>
    Object.assign(document.createElement('div'), { className, textContent });
  const host = document.createElement('div');
  const outline = part('outline');
  const styles = new CSSStyleSheet();
  styles.replaceSync(css);
  const root = host.attachShadow({ mode: 'closed' });
  root.adoptedStyleSheets = [styles];
  root.append(part('words', text));
  host.setAttribute('data-sidelong', 'recording');
  host.dataset.mode = mode;
  host.role = 'status';
  showOnTop(host);
  signal.addEventListener('abort', () => host.remove());
  return {
    outline(element): void {
      const { x, y, width, height } = boxOf(element);
      outline.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
      root.append(outline);
    },
  };
}
