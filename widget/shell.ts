import { widgetStrings } from '../components/strings/widget.ts';
import type { App, startApp } from './app.tsx';
import { noteKey } from './between-pages/note-key.ts';
import type { Widget, WidgetEvent, WidgetOptions } from './options/options.ts';
import { barHeight, openModal } from './placement.ts';
import css from './shell.css?inline';

export type LoadApp = () => Promise<{ startApp: typeof startApp }>;

/** The one string that shows before a catalog can load. */
const OPEN_CHAT: Record<string, string> = {
  de: 'Chat',
  es: 'Chat',
  pt: 'Chat',
  fr: 'Chat',
  ja: 'チャット',
  zh: '聊天',
  ar: 'دردشة',
};

/** All that a page pays for until the chat opens: a shadow root, the launcher and the widget's methods. */
export function createWidget(parent: ParentNode, initial: WidgetOptions, loadApp: LoadApp): Widget {
  let options = initial;
  let holder = parent;
  let strings: typeof widgetStrings;
  let app: App | undefined;
  let starting: Promise<void> | undefined;
  const floating = Boolean(initial.launcher);
  const lifetime = new AbortController();

  const host = document.createElement('div');
  const shell = document.createElement('div');
  const frame = document.createElement('div');
  const launcher = document.createElement('button');
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
  host.dataset.sidelong = 'widget';
  frame.className = 'frame';
  // The line that says why there is no chat closes at a click.
  frame.onclick = () => starting || widget.close();
  // In the top layer, a transformed ancestor cannot carry the launcher off the screen.
  if (floating) shell.popover = 'manual';
  // The `title` of <sidelong-chat> would otherwise be a tooltip over all of the chat.
  shell.title = '';
  launcher.className = 'launcher';
  launcher.onclick = () => widget.open();
  shell.append(frame, launcher);
  root.append(shell);
  // Now, so as to come before the listeners that the page adds later.
  for (const type of ['keydown', 'keypress', 'keyup'] as const)
    addEventListener(type, (event) => app?.hear(event), { capture: true, signal: lifetime.signal });
  // No event tells of a modal dialog in every browser, and none of a bar.
  const watch = setInterval(place, 500);

  function place(): void {
    if (!floating) return;
    const over = openModal() ?? parent;
    if (holder !== over) over.append(host);
    holder = over;
    if (host.isConnected) shell.togglePopover?.(true);
    const lift = options.offset ?? barHeight(options.position === 'bottom-left');
    shell.style.setProperty('--lift', `${lift}px`);
  }

  function draw(): void {
    const { accent, position, title, theme } = options;
    const openChat = OPEN_CHAT[(options.lang ?? document.documentElement.lang).slice(0, 2)];
    strings = { ...widgetStrings, ...(openChat && { openChat }), ...options.strings };
    shell.className = `shell${floating ? ' floating' : ''}`;
    shell.dataset.position = position;
    shell.dir = document.dir || 'ltr';
    shell.style.colorScheme = theme === 'light' || theme === 'dark' ? theme : 'light dark';
    const colour = accent && CSS.supports('color', accent) && accent;
    shell.style.setProperty('--site-accent', colour || 'initial');
    // Black or white, whichever contrasts more: they tie at this lightness.
    shell.style.setProperty(
      '--site-on-accent',
      colour ? `lch(from ${colour} calc((49.44 - l) * 1e9) 0 0)` : 'initial',
    );
    frame.ariaLabel = title ?? strings.chat;
    launcher.ariaLabel = launcher.title = strings.openChat;
    place();
  }

  function emit(event: WidgetEvent): void {
    host.dispatchEvent(
      new CustomEvent(`sidelong-${event.type}`, { detail: event, bubbles: true, composed: true }),
    );
    // The site's own fault must not break the run that is reporting to it.
    queueMicrotask(() => options.onEvent?.(event));
  }

  function setOpen(open: boolean): void {
    frame.hidden = !open;
    launcher.hidden = open || !floating;
  }

  async function start(): Promise<void> {
    launcher.ariaBusy = 'true';
    try {
      const { startApp } = await loadApp();
      frame.replaceChildren();
      frame.role = floating ? 'dialog' : 'region';
      if (!lifetime.signal.aborted)
        app = startApp({
          root,
          frame,
          options,
          emit,
          open: widget.open,
          close: floating ? widget.close : undefined,
        });
    } catch (error) {
      const retry = document.createElement('button');
      retry.textContent = strings.chatRetry;
      retry.onclick = widget.open;
      frame.replaceChildren(strings.chatNotLoaded, ' ', retry);
      frame.role = 'alert';
      starting = undefined;
      throw error;
    } finally {
      launcher.ariaBusy = null;
    }
  }

  const widget: Widget = {
    update: (changes) => {
      const next = { ...options, ...changes };
      app?.update(next);
      options = next;
      draw();
    },
    open: async () => {
      starting ??= start();
      await starting.catch((error: unknown) => {
        setOpen(true);
        throw error;
      });
      if (!frame.hidden) return;
      setOpen(true);
      app?.focus();
      emit({ type: 'open' });
    },
    close: () => {
      if (frame.hidden) return;
      const hadFocus = root.activeElement;
      setOpen(false);
      if (hadFocus) launcher.focus();
      emit({ type: 'close' });
    },
    send: async (text) => {
      await widget.open();
      await app?.send(text);
    },
    unmount: () => {
      lifetime.abort();
      clearInterval(watch);
      app?.end();
      app = undefined;
      host.remove();
    },
  };

  setOpen(!floating);
  parent.append(host);
  draw();
  try {
    // The chat of the last page has left something to go on with.
    if (initial.publishActions || sessionStorage[noteKey(initial.storageKey)]) starting = start();
  } catch {}
  return widget;
}

/** A widget, once what it shows at first has loaded. */
export async function mountWidget(
  element: Element,
  options: WidgetOptions,
  loadApp: LoadApp,
): Promise<Widget> {
  if (!element?.append) throw new TypeError('Sidelong.mount needs an element.');
  const widget = createWidget(element, options, loadApp);
  await openIfShown(widget, options).catch((error: unknown) => {
    widget.unmount();
    throw error;
  });
  return widget;
}

export async function openIfShown(widget: Widget, { launcher, open }: WidgetOptions): Promise<void> {
  if (open || !launcher) await widget.open();
}
