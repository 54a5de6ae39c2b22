import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { ChatPanel } from '../components/ChatPanel.tsx';
import { adoptStyles, StyleRoot } from '../components/ui/styles.ts';
import type { WidgetOptions } from './options.ts';
import { startSession } from './session.ts';

export interface Widget {
  update(options: WidgetOptions): void;
  unmount(): void;
}

export async function mount(element: Element, initial: WidgetOptions = {}): Promise<Widget> {
  let options = initial;
  const host = element.appendChild(document.createElement('div'));
  host.dataset.sidelong = 'widget';
  const shadow = host.attachShadow({ mode: 'open' });
  adoptStyles(shadow, ':host{all:initial!important;display:block!important;height:100%!important}');
  const { session, refresh, end } = startSession(() => options);
  const root = createRoot(shadow);
  const view = (): ReactNode => (
    <StyleRoot value={shadow}>
      <ChatPanel session={session} linkBase={options.linkBase} autoFocus />
    </StyleRoot>
  );
  root.render(view());
  return {
    update: (changes) => {
      options = { ...options, ...changes };
      root.render(view());
      refresh();
    },
    unmount: () => {
      root.unmount();
      end();
      host.remove();
    },
  };
}
