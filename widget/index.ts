import { defineChatElement } from './element.ts';
import type { Widget, WidgetOptions } from './options.ts';
import { type LoadApp, mountWidget } from './shell.ts';

export type { Strings } from '../components/strings/index.ts';
export type { SidelongChatElement } from './element.ts';
export type { Widget, WidgetEvent, WidgetOptions, WidgetTool } from './options.ts';
export { readPage } from './read-page.ts';

const loadApp: LoadApp = () => import('./app.tsx');

/** Shows the chat inside `element`, or with `launcher` a button that opens it. */
export function mount(element: Element, options: WidgetOptions = {}): Promise<Widget> {
  return mountWidget(element, options, loadApp);
}

defineChatElement(loadApp);
