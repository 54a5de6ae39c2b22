import { SidelongError } from '../base/failure.ts';
import type { CatalogSource } from './catalog-model.ts';

export interface ModelInfo {
  provider: string;
  id: string;
  name: string;
  /** The real size where it is known, else a cautious guess. */
  contextTokens: number;
  maxOutputTokens?: number;
  /** How much the images of one request may hold together, as data URLs. Only a site's gateway sets it. */
  maxImageBytes?: number;
  /** Each is absent when unknown. */
  vision?: boolean;
  tools?: boolean;
  thinking?: boolean;
  /** US dollars per million tokens. */
  price?: { input: number; output: number };
}

export interface ToolSpec {
  /** Already in the form that providers accept: no dots, at most 64 characters. */
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** As the model wrote them, so possibly cut off or broken. */
  arguments: string;
}

/** Images are data URLs. */
export type ModelMessage =
  | { role: 'user'; text: string; images?: string[] }
  | { role: 'assistant'; text: string; toolCalls?: ToolCall[]; replay?: string }
  | { role: 'tool'; callId: string; name: string; text: string; images?: string[]; failed?: boolean };

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  tools: ToolSpec[];
  maxOutputTokens?: number;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export type ModelEvent =
  | { type: 'text' | 'reasoning'; text: string }
  /** The text so far was reasoning, as a closing tag has now shown. */
  | { type: 'was_reasoning' }
  /** A wait that the user should see: a retry after a rate limit, a download, a model loading. */
  | { type: 'waiting'; reason: 'retry' | 'download' | 'load'; progress?: number; until?: number }
  | {
      type: 'finish';
      reason: 'stop' | 'length';
      toolCalls: ToolCall[];
      usage?: Usage;
      /** Opaque. It returns on this step's assistant message, and only to the same provider and model. */
      replay?: string;
    };

export interface Model {
  readonly info: ModelInfo;
  /** Ends with one `finish` event, or throws a `ModelError`, or the signal's reason. */
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent>;
}

export type ModelErrorCode =
  | 'model_auth'
  | 'model_unreachable'
  | 'model_blocked'
  | 'model_not_found'
  | 'model_rate_limit'
  | 'model_quota'
  | 'model_cut_off'
  | 'model_stalled'
  | 'model_context_overflow'
  | 'model_no_tools'
  | 'model_no_vision'
  | 'model_refused'
  | 'model_server';

export class ModelError extends SidelongError<ModelErrorCode> {
  /** With `model_context_overflow`: the limit, if the server named it. */
  contextTokens?: number;
}

/** What a request to the provider needs besides the choice. It never leaves the host. */
export interface ModelAccess {
  key?: string;
  headers?: Record<string, string>;
  fetch?: typeof fetch;
  /** Replaces the model lists that ship in the build. */
  catalog?: CatalogSource;
}
