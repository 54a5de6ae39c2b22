import { mount, readPage, type Widget } from 'sidelong';
import { createGateway } from 'sidelong/server';

export const widget: Promise<Widget> = mount(document.body, { theme: 'dark' });
export const page: Promise<{ text: string }> = readPage();
export const answer: Promise<Response> = createGateway({ origins: [], models: [] })(new Request(''));
export const element: Widget | undefined = document.createElement('sidelong-chat').widget;

// @ts-expect-error: the catalog has no such entry.
mount(document.body, { strings: { noSuchEntry: '' } });
// @ts-expect-error: origins and models are required.
createGateway({});
