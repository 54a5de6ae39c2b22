import type { CatalogSource } from '../../lib/models/catalog-model.ts';
import type { Strings } from './strings.ts';

export type WidgetEvent =
  | { type: 'open' | 'close' }
  /** The visitor, or `send`, asked something. */
  | { type: 'message'; text: string }
  /** An answer is complete, or was stopped. */
  | { type: 'answer'; text: string; stopped: boolean }
  /** The visitor rated an answer. */
  | { type: 'rating'; rating: 'up' | 'down'; question: string; answer: string }
  /** The site's index does not hold the answer. */
  | { type: 'unanswered'; question: string; answer: string }
  | { type: 'error'; code: string; message: string };

/** As WebMCP's `registerTool` takes it. */
export interface WidgetTool {
  name: string;
  description: string;
  /** A JSON Schema. Arguments are checked against it. */
  inputSchema?: object;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean };
  /** Gives text, or anything that JSON can hold. */
  execute(args: object, options: { signal: AbortSignal }): unknown;
}

export interface WidgetOptions {
  /** An OpenAI-compatible endpoint, absolute or relative to the page. Without one, visitors pick their own model. */
  baseUrl?: string;
  model?: string;
  /** The model's context size, for endpoints that do not report it. */
  contextTokens?: number;
  /** Sent with each model request. */
  headers?: Record<string, string>;
  /** Makes the model requests in place of the page's own `fetch`. */
  fetch?: typeof fetch;
  /** Replaces the source of the model picker's lists. */
  catalog?: CatalogSource;
  /** Added to Sidelong's own instructions. */
  systemPrompt?: string;
  /** The address of the folder that `sidelong index` wrote. The chat then answers for the whole site. */
  siteIndex?: string;
  /** The site's `actions.json`, or its URL. */
  map?: object | string;
  /** Offers the map's actions to other agents as WebMCP tools. The chat then loads at once. Read once. */
  publishActions?: boolean;
  /** The site's own tools, besides any that the page publishes through WebMCP. */
  tools?: WidgetTool[];
  /** Offers voice. A POST to this address must give a Realtime client secret, as `{ value }`. */
  voiceEndpoint?: string;
  /** The Realtime API that the secret is for. OpenAI's by default. */
  voiceBaseUrl?: string;

  title?: string;
  greeting?: string;
  /** Offered in an empty chat, after Summarize. */
  starters?: (string | { label: string; prompt: string } | { label: string; action: string })[];
  /** A mail address or a link, offered with the conversation when the chat could not help. */
  contact?: string;
  /** The interface's language, such as `de`. By default, the page's. */
  lang?: string;
  strings?: Partial<Strings>;
  theme?: 'system' | 'light' | 'dark';
  /** Any CSS colour. */
  accent?: string;
  /** The base of relative links in answers. By default, the page that was discussed. */
  linkBase?: string;

  /** A button in a corner that opens the chat, in place of a chat that fills its element. Read once. */
  launcher?: boolean;
  position?: 'bottom-right' | 'bottom-left';
  /** Raises the launcher by this many pixels. By default, by the height of a bar at the bottom of the window. */
  offset?: number;
  /** Whether a launcher's chat starts open. Read once. */
  open?: boolean;
  /** Widgets with different keys keep separate histories. Read once. */
  storageKey?: string;
  onEvent?(event: WidgetEvent): void;
}

export interface Widget {
  /** Changes the options that it names and keeps the others. The conversation and the draft stay. */
  update(options: WidgetOptions): void;
  open(): Promise<void>;
  close(): void;
  /** Opens the chat and asks, as the visitor would. Resolves once the message is accepted. */
  send(text: string): Promise<void>;
  /** Stops any answer and removes all that the widget added to the page. History stays stored. */
  unmount(): void;
}
