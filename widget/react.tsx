import { type CSSProperties, type ReactNode, type Ref, useEffect, useImperativeHandle, useRef } from 'react';
import type { Widget, WidgetOptions } from './options/options.ts';
import { createWidget, openIfShown } from './shell.ts';

export type { WidgetEvent, WidgetOptions } from './options/options.ts';
export type { Strings } from './options/strings.ts';

export type ChatPanelHandle = Pick<Widget, 'open' | 'close' | 'send'>;

export interface ChatPanelProps extends WidgetOptions {
  className?: string;
  style?: CSSProperties;
  ref?: Ref<ChatPanelHandle>;
}

/** The widget as a component. The chat has a React root of its own, so a parent's renders never reset it. */
export function ChatPanel({ className, style, ref, ...options }: ChatPanelProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const widget = useRef<Widget>(undefined);
  const applied = useRef(options);

  useEffect(() => {
    const removed = Object.fromEntries(Object.keys(applied.current).map((name) => [name, undefined]));
    applied.current = options;
    widget.current?.update({ ...removed, ...options });
  });

  useEffect(() => {
    if (!container.current) return;
    widget.current = createWidget(container.current, applied.current, () => import('./app.tsx'));
    void openIfShown(widget.current, applied.current);
    return widget.current.unmount;
  }, []);

  useImperativeHandle(
    ref,
    () => ({
      open: async () => widget.current?.open(),
      close: () => widget.current?.close(),
      send: async (text) => widget.current?.send(text),
    }),
    [],
  );

  return <div ref={container} className={className} style={style} />;
}
