import { defineChatElement } from './element.ts';
import type { Widget, WidgetOptions } from './options/options.ts';
import { type LoadApp, mountWidget } from './shell.ts';

export type { SidelongChatElement } from './options/chat-element.ts';
export type { Widget, WidgetEvent, WidgetOptions, WidgetTool } from './options/options.ts';
export type { Strings } from './options/strings.ts';
export { readPage } from './read-page.ts';
export { type SitePassage, searchSite } from './search-site.ts';

const loadApp: LoadApp = () => import('./app.tsx');

/** Shows the chat inside `element`, or with `launcher` a button that opens it. */
export function mount(element: Element, options: WidgetOptions = {}): Promise<Widget> {
  return mountWidget(element, options, loadApp);
}

defineChatElement(loadApp);
