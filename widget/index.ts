import type { Widget } from './mount.tsx';
import type { WidgetOptions } from './options.ts';

export type { Widget, WidgetOptions };

/** Shows the chat inside `element`. */
export async function mount(element: Element, options?: WidgetOptions): Promise<Widget> {
  return (await import('./mount.tsx')).mount(element, options);
}

/** The page's main content as plain text. */
export async function readPage(): Promise<{ title: string; url: string; text: string }> {
  const { readDocument, toPlainText } = await import('../lib/page/reader/index.ts');
  const content = await readDocument({ scope: 'main' });
  return { title: content.title, url: content.url, text: toPlainText(content) };
}
