import { oncePer } from '../base/once-per.ts';
import type { Services } from './services.ts';
import type { ToolOutput } from './tool.ts';

/** Something that happened, before it is redacted and bounded. */
export type Happening =
  | { type: 'tool' | 'workflow'; name: string; input: unknown; output: ToolOutput; ms: number }
  | {
      type: 'transcript' | 'routing' | 'lifecycle' | 'error' | 'approval' | 'policy_exception';
      [field: string]: unknown;
    };

export interface Unwritten {
  at: number;
  conversationId: string;
  shelf: string;
  happening: Happening;
}

export const unwritten = oncePer((): Unwritten[] => []);

/** Never fails or delays its caller. */
export function logEvent(
  host: Services,
  { id, shelf }: { id: string; shelf: string },
  happening: Happening,
): void {
  const waiting = unwritten(host).push({ at: Date.now(), conversationId: id, shelf, happening });
  if (waiting >= host.log.batch)
    import('./log-store.ts').then(({ writeEvents }) => writeEvents(host)).catch(() => undefined);
}
