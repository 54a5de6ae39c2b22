import { X } from 'lucide-react';
import type { KeyboardEvent as ReactKeyboardEvent } from 'react';
import { createRoot } from 'react-dom/client';
import { ChatPanel } from '../components/ChatPanel.tsx';
import { chatStrings } from '../components/strings/chat.ts';
import { commonStrings } from '../components/strings/common.ts';
import { StringOverrides } from '../components/strings/use-strings.ts';
import { IconButton } from '../components/ui/buttons.tsx';
import { pressedKey } from '../components/ui/keys.ts';
import { adoptStyles, StyleRoot } from '../components/ui/styles.ts';
import { FeatureViews } from '../components/view/features.tsx';
import { createMemoryStore } from '../lib/store/memory-store.ts';
import { keepNotes } from './between-pages/notes.ts';
import { containEvents, containKey } from './contain-events.ts';
import { reportEvents } from './events.ts';
import { features } from './features/index.ts';
import frameCss from './frame.css?inline';
import { type Kept, keep, resume, whenIdle } from './hand-over.ts';
import { followLanguage } from './language.ts';
import { checkOptions } from './options/check-options.ts';
import type { WidgetEvent, WidgetOptions } from './options/options.ts';
import { startSession } from './session.ts';

/** Each is told when a deploy has replaced the parts that it has yet to load. */
export type Successors = Set<(next: typeof startApp) => void>;

interface Shell {
  root: ShadowRoot;
  frame: HTMLElement;
  options: WidgetOptions;
  emit(event: WidgetEvent): void;
  open(): Promise<void>;
  /** Absent when the chat is inline, where there is nothing to close it to. */
  close?(): void;
  successors?: Successors;
  /** From the build whose place this one takes. */
  kept?: Kept;
}

export interface App {
  update(options: WidgetOptions): void;
  focus(): void;
  /** Each key that is pressed in the window, before the page hears it. */
  hear(event: KeyboardEvent): void;
  send(text: string): Promise<void>;
  end(): void;
}

const views = features.flatMap(({ view }) => view ?? []);

/** Starts the host and the chat inside a widget's shell. */
export function startApp(shell: Shell): App {
  let { options } = shell;
  const { root, frame, emit, open, close, successors, kept } = shell;
  checkOptions(options);
  const sessionStore = kept?.sessionStore ?? createMemoryStore();
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const notes = keepNotes(options.storageKey, signal);
  notes.leaving.open = () => close && !frame.hidden;
  const { session, optionsChanged, abandon, end } = startSession(
    { options: () => options, lifetime: signal, notes, emit, open, makeWay },
    sessionStore,
  );
  const language = followLanguage(() => options.lang, render, signal);
  containEvents(root, signal);
  adoptStyles(root, frameCss);
  const react = createRoot(frame);
  const stopReporting = reportEvents(session, emit);

  function closeOnEscape(event: ReactKeyboardEvent): void {
    if (pressedKey(event) !== 'Escape' || event.defaultPrevented || !close) return;
    // The same key would close the page's dialog too.
    event.preventDefault();
    close();
  }

  function makeWay({ x, y } = { x: innerWidth / 8, y: innerHeight / 2 }): boolean {
    const { left, right, top, bottom } = frame.getBoundingClientRect();
    const covers = Boolean(close) && x > left && x < right && y > top && y < bottom;
    if (covers) close?.();
    return covers;
  }

  function render(): void {
    if (language.pending) return;
    const { title, greeting, starters, linkBase, contact, theme } = options;
    const { placeholderSite, greetingSite } = { ...chatStrings, ...language.strings, ...options.strings };
    const forSite = options.siteIndex && { placeholder: placeholderSite, greeting: greetingSite };
    const strings = { ...language.strings, ...forSite, ...options.strings };
    const closeLabel = strings.closeChat ?? commonStrings.closeChat;
    react.render(
      <StyleRoot value={root}>
        <StringOverrides value={strings}>
          <FeatureViews value={views}>
            <ChatPanel
              {...{ session, title, greeting, starters, linkBase, contact, theme }}
              oneSite
              needsCors
              // An inline chat is one part of a page, and must not take the focus or scroll to itself.
              // Nor may one that was open on the last page.
              autoFocus={Boolean(close) && !notes.arrived.open}
              actions={close && <IconButton icon={X} label={closeLabel} onClick={close} />}
              onKeyDown={closeOnEscape}
            />
          </FeatureViews>
        </StringOverrides>
      </StyleRoot>,
    );
  }

  function restart(next: typeof startApp, kept?: Kept): void {
    app.end();
    // Only the shell's styles stay.
    root.adoptedStyleSheets.length = 1;
    queueMicrotask(() => Object.assign(app, next({ ...shell, options, kept })));
  }

  async function handOver(next: typeof startApp): Promise<void> {
    await whenIdle(session);
    if (successors?.has(handOver)) restart(next, keep(session, sessionStore));
  }

  /** Back has brought this page to life again, with the chat as it was when the visitor left. */
  function catchUp({ persisted }: PageTransitionEvent): void {
    if (!persisted) return;
    abandon();
    close?.();
    restart(startApp, session.store.getState().state?.private ? keep(session, sessionStore) : undefined);
  }

  addEventListener('pageshow', catchUp, { signal });
  successors?.add(handOver);
  if (notes.arrived.open) void open();
  if (kept) void resume(session, kept);
  render();
  const app: App = {
    update: (next) => {
      checkOptions(next);
      const before = options;
      options = next;
      optionsChanged(before);
      language.refresh();
      render();
    },
    focus: () => frame.querySelector('textarea')?.focus(),
    hear: (event) => containKey(event, root),
    send: (text) => session.request('chat.send', { text }),
    end: () => {
      successors?.delete(handOver);
      lifetime.abort();
      stopReporting();
      end();
      // React refuses to unmount one root while it renders another, as it does when a parent unmounts.
      queueMicrotask(() => react.unmount());
    },
  };
  return app;
}
