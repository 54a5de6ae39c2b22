import { X } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { createRoot } from 'react-dom/client';
import { ChatPanel } from '../components/ChatPanel.tsx';
import { commonStrings } from '../components/strings/common.ts';
import { StringOverrides } from '../components/strings/use-strings.ts';
import { IconButton } from '../components/ui/buttons.tsx';
import { pressedKey } from '../components/ui/keys.ts';
import { adoptStyles, StyleRoot } from '../components/ui/styles.ts';
import { FeatureViews } from '../components/view/features.tsx';
import { createMemoryStore } from '../lib/store/memory-store.ts';
import { reportEvents } from './events.ts';
import { features } from './features/index.ts';
import frameCss from './frame.css?inline';
import { type Kept, keep, resume, whenIdle } from './hand-over.ts';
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
  const { session, optionsChanged, end } = startSession(() => options, open, sessionStore);
  adoptStyles(root, frameCss);
  const react = createRoot(frame);
  const stopReporting = reportEvents(session, emit);

  function closeOnEscape(event: KeyboardEvent): void {
    if (pressedKey(event) === 'Escape' && !event.defaultPrevented) close?.();
  }

  function render(): void {
    const { title, greeting, starters, linkBase, theme, strings } = options;
    const closeLabel = strings?.closeChat ?? commonStrings.closeChat;
    react.render(
      <StyleRoot value={root}>
        <StringOverrides value={strings}>
          <FeatureViews value={views}>
            <ChatPanel
              {...{ session, title, greeting, starters, linkBase, theme }}
              oneSite
              needsCors
              // An inline chat is one part of a page, and must not take the focus or scroll to itself.
              autoFocus={Boolean(close)}
              actions={close && <IconButton icon={X} label={closeLabel} onClick={close} />}
              onKeyDown={closeOnEscape}
            />
          </FeatureViews>
        </StringOverrides>
      </StyleRoot>,
    );
  }

  async function makeWay(next: typeof startApp): Promise<void> {
    await whenIdle(session);
    if (!successors?.has(makeWay)) return;
    const kept = keep(session, sessionStore);
    app.end();
    // Only the shell's styles stay.
    root.adoptedStyleSheets.length = 1;
    queueMicrotask(() => Object.assign(app, next({ ...shell, options, kept })));
  }

  successors?.add(makeWay);
  if (kept) void resume(session, kept);
  render();
  const app: App = {
    update: (next) => {
      checkOptions(next);
      const before = options;
      options = next;
      optionsChanged(before);
      render();
    },
    focus: () => frame.querySelector('textarea')?.focus(),
    send: (text) => session.request('chat.send', { text }),
    end: () => {
      successors?.delete(makeWay);
      stopReporting();
      end();
      // React refuses to unmount one root while it renders another, as it does when a parent unmounts.
      queueMicrotask(() => react.unmount());
    },
  };
  return app;
}
