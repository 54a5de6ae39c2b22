export interface Ending {
  calls: { id: string; name: string; arguments: string }[];
  text: string;
  reasoning?: string;
  length: boolean;
  usage: { input: number; output: number };
}

/** One wire API as the model server speaks it. Each writer returns the frames to send. */
export interface Protocol {
  contentType?: string;
  /** Calls `refuse` for a request that the real service would refuse. */
  check(body, headers): void;
  overflow(tokens: number, limit: number): object | string;
  start(): string[];
  reasoning(text: string): string[];
  text(text: string): string[];
  finish(ending: Ending, body): string[];
}

export const TOOL_NAME = /^[a-zA-Z0-9_-]{1,64}$/;

export class Refusal extends Error {
  constructor(status, error?) {
    super('refused');
    this.status = status;
    this.body = error && { error };
  }
}

export function refuse(message, status = 400) {
  throw new Refusal(status, { message, type: 'invalid_request_error' });
}

export const sse = (data, event?) => `${event ? `event: ${event}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

/** Pieces of about the size that a real server sends. */
export const fragments = (text) => text.match(/.{1,12}/gsu) ?? [];

export function isJsonObject(text) {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}
