import type { IncomingMessage } from 'node:http';
import type { Page } from 'playwright-core';

export type Args = Record<string, string>;

/** One thing that the demonstrator does. `row` is a text in the app's row that holds the element. */
export interface Move {
  act: 'click' | 'dblclick' | 'hover' | 'type' | 'choose' | 'press' | 'drag';
  css: string;
  row?: string;
  /** What is typed or pressed, or the selector of where it is dropped. */
  text?: string;
}

/** What an app's server has been told. */
export type Received = { method: string; path: string; body: string }[];

export interface App {
  name: string;
  /** The selector of its rows, for the demonstrator. */
  rows: string;
  /** Where any click may be needed: its calendars, lists of options and cell editors. */
  popups?: string;
  /** What shows that a large app has started. */
  drawn?: string;
  /** The class names and ids that "new names" replaces. */
  names: string[];
  serve(path: string, request: IncomingMessage): Promise<string | undefined> | string | undefined;
  /** Its own record of what happened. */
  state(page: Page, received: Received): Promise<string> | string;
}

export interface Task {
  app: App;
  name: string;
  taught: Args;
  replayed: Args;
  moves(args: Args): Move[];
  /** The state that the app must be in afterwards. */
  expected(args: Args): string;
}

/** A form's fields are sorted, since their order follows the page's. */
export function writes(_: Page, received: Received): string {
  const sent = received.filter(({ method, path }) => method !== 'GET' || path.startsWith('/api/'));
  return sent
    .map(({ method, path, body }) => `${method} ${path} ${body.split('&').sort().join('&')}`.trim())
    .join('\n');
}
