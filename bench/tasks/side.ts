/** Requests are those of Chat Completions. */
export interface Message {
  role: string;
  content: string | null | { text?: string; image_url?: { url: string } }[];
  tool_calls?: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export interface Request {
  messages: Message[];
  tools?: { type: 'function'; function: { name: string; description?: string; parameters: object } }[];
}

export interface Answer {
  text?: string;
  calls?: { name: string; arguments: Record<string, unknown> }[];
}

export type Model = (request: Request) => Promise<Answer>;

/** What stands between a model and a browser. */
export interface Side {
  /** Shows the page, with nothing left of the task before. */
  open(url: string): Promise<void>;
  /** Asks the model until it makes no more calls, and gives the number of approvals. */
  work(prompt: string, model: Model): Promise<number>;
  close(): Promise<void>;
}

/** For whatever a busy machine can slow down. */
export const PATIENCE_MS = 300_000;

export const textOf = ({ content }: Message): string =>
  Array.isArray(content) ? content.flatMap(({ text }) => text ?? []).join('\n') : (content ?? '');

export const picturesOf = ({ content }: Message): string[] =>
  Array.isArray(content) ? content.flatMap(({ image_url }) => image_url?.url ?? []) : [];

/** The messages since the model's last answer. The first request may hold calls that the side made itself. */
export function newsIn({ messages }: Request, isFirst: boolean): Message[] {
  const from = isFirst ? 0 : messages.findLastIndex(({ role }) => role === 'assistant') + 1;
  return messages.slice(from).filter(({ role }) => role !== 'system');
}
