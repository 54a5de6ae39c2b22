import type { ThinkingLevel } from '../../store/model-choice.ts';
import type { Endpoint } from '../endpoint.ts';
import type { ModelEvent, ModelInfo, ModelRequest } from '../model.ts';

/** Something that most servers accept, and that requests leave out once a server has refused it. */
export type ModelAbility =
  | 'usage'
  | 'max_tokens'
  | 'summary'
  | 'adaptive'
  | 'caching'
  | 'replay'
  | 'thinking'
  | 'thinking_with_tools'
  | 'repeated_roles'
  | 'rich_schemas';

export interface ModelCall {
  endpoint: Endpoint;
  info: ModelInfo;
  thinking?: ThinkingLevel;
  refused: ReadonlySet<ModelAbility>;
  request: ModelRequest;
  signal: AbortSignal;
}

/** Makes one request in one wire protocol. It throws a `Fault`, and leaves retries and wording to its caller. */
export type Adapter = (call: ModelCall) => AsyncIterable<ModelEvent>;
