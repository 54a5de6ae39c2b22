import { originOf } from '../base/site.ts';
import type { ToolContext } from './tool.ts';

/** What the executor keeps for the length of one run. Retry and Continue begin afresh. */
interface TurnRecord {
  /** Whose text the run has seen. */
  origins: Set<string>;
  frameOrigins: Set<string>;
  /** Origins that the user agreed to send something to. Reading what came of it needs no second yes. */
  destinations: Set<string>;
  /** For each place where the user said yes, the other origins that the conversation then held. */
  yeses: Map<string, string[]>;
}

type InTurn = Pick<ToolContext, 'thread' | 'signal'>;

interface Seen {
  origins?: (string | undefined)[];
  frameOrigins?: (string | undefined)[];
  source?: { url: string };
}

const records = new WeakMap<AbortSignal, TurnRecord>();

export function turnRecord(context: InTurn): TurnRecord {
  // The run's own signal, since a tool may hand on its context with a narrower one.
  const signal = context.thread.controller?.signal ?? context.signal;
  const record = records.get(signal) ?? {
    origins: new Set(),
    frameOrigins: new Set(),
    destinations: new Set(),
    yeses: new Map(),
  };
  records.set(signal, record);
  return record;
}

export function noteOrigins(context: InTurn, { origins = [], frameOrigins = [], source }: Seen): void {
  const record = turnRecord(context);
  for (const origin of [...origins, source && originOf(source.url)]) if (origin) record.origins.add(origin);
  for (const origin of frameOrigins) if (origin) record.frameOrigins.add(origin);
}

export function withdrawYeses(context: InTurn): void {
  const { yeses, destinations } = turnRecord(context);
  yeses.clear();
  destinations.clear();
}
