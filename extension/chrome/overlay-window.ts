import { overlayStrings as strings } from '../../components/strings/overlay.ts';
import type { Theme } from '../../lib/store/settings.ts';
import type { OverlayLayout } from './messages.ts';
import { DEFAULT_LAYOUT, dragged, fitted, type Grip, visibleSize } from './overlay-layout.ts';
import css from './overlay-window.css?inline';

export interface OverlayRequest {
  url: string;
  theme: Theme;
  layout?: OverlayLayout;
}

const KEY_STEP = 24;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-KEY_STEP, 0],
  ArrowRight: [KEY_STEP, 0],
  ArrowUp: [0, -KEY_STEP],
  ArrowDown: [0, KEY_STEP],
};

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

interface WindowOptions {
  name: string;
  url: string;
  title: string;
  onClose(): void;
  onPageHide(): void;
  onMoved?(layout: OverlayLayout): void;
}

/** The window around the chat's frame, or a report's. Its closed root and the frame's origin keep the page out. */
export class OverlayWindow {
  readonly #host = document.createElement('div');
  readonly #lifetime = new AbortController();
  readonly #window: HTMLElement;
  readonly #collapse: HTMLElement;
  readonly #onMoved: WindowOptions['onMoved'];
  #layout = DEFAULT_LAYOUT;

  constructor({ name, url, title: label, onClose, onPageHide, onMoved }: WindowOptions) {
    this.#onMoved = onMoved;
    const title = element('button', {
      className: 'title',
      textContent: label,
      title: strings.overlayMove,
    });
    const close = element('button', {
      className: 'close',
      ariaLabel: strings.overlayClose,
      title: strings.overlayClose,
    });
    const frame = element('iframe', { src: url, title: label, allow: 'clipboard-write' });
    const edges = (['n', 's', 'e', 'w', 'nw', 'ne', 'sw', 'se'] as const).map((grip) =>
      this.#draggable(element('div', { className: `edge ${grip}` }), grip),
    );
    this.#collapse = element('button', { className: 'collapse' });
    const bar = element('div', { className: 'bar' }, this.#draggable(title, 'move'), this.#collapse, close);
    // As a popover it is in the top layer, above any z-index and outside any transform.
    this.#window = element('section', { ariaLabel: label, popover: 'manual' }, bar, frame, ...edges);

    this.#collapse.onclick = () => this.#settle({ ...this.#layout, collapsed: !this.#layout.collapsed });
    title.onkeydown = (event) => {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      this.#settle(dragged(fitted(this.#layout), event.shiftKey ? 'nw' : 'move', ...step));
    };
    close.onclick = onClose;
    const { signal } = this.#lifetime;
    addEventListener('resize', () => this.#draw(this.#layout), { signal });
    // A page that returns from the back-forward cache gets a new overlay, if one is still wanted.
    addEventListener('pagehide', onPageHide, { signal });

    const root = this.#host.attachShadow({ mode: 'closed' });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [sheet];
    root.append(this.#window);
    this.#host.dataset.sidelong = name;
  }

  show({ theme, layout = DEFAULT_LAYOUT }: Omit<OverlayRequest, 'url'>): void {
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
    this.#window.style.colorScheme = theme === 'system' ? '' : theme;
    this.#window.showPopover();
    this.#draw(layout);
  }

  remove(): void {
    this.#lifetime.abort();
    this.#host.remove();
  }

  #draw(layout: OverlayLayout): void {
    this.#layout = layout;
    const shown = fitted(layout);
    const box = { right: shown.right, bottom: shown.bottom, ...visibleSize(shown) };
    for (const [side, pixels] of Object.entries(box)) this.#window.style.setProperty(side, `${pixels}px`);
    this.#window.classList.toggle('collapsed', layout.collapsed);
    const label = layout.collapsed ? strings.overlayExpand : strings.overlayCollapse;
    Object.assign(this.#collapse, { ariaLabel: label, title: label });
  }

  #settle(layout: OverlayLayout): void {
    this.#draw(layout);
    this.#onMoved?.(layout);
  }

  #draggable(handle: HTMLElement, grip: Grip): HTMLElement {
    handle.onpointerdown = (down) => {
      if (down.button !== 0) return;
      const from = fitted(this.#layout);
      handle.setPointerCapture(down.pointerId);
      this.#window.classList.add('dragging');
      handle.onpointermove = ({ clientX, clientY }) =>
        this.#draw(dragged(from, grip, clientX - down.clientX, clientY - down.clientY));
      handle.onlostpointercapture = () => {
        handle.onpointermove = null;
        this.#window.classList.remove('dragging');
        this.#settle(this.#layout);
      };
    };
    return handle;
  }
}
