import type { Point } from '../../../page/geometry.ts';
import type { Intent, Value } from '../primitives/protocol.ts';
import type { Upload } from '../primitives/upload.ts';
import type { Presence } from './presence.ts';

export interface Stage {
  signal: AbortSignal;
  presence: Presence;
  /** An action of several steps is to say what it saw before each. */
  sighted?: boolean;
  files?: Upload[];
  /** Throws `target_changed` if the action is no longer what it was at the start. For use after a wait. */
  recheck(): void;
}

/** An acting primitive with its target found and checked. Making one has no effect on the page. */
export interface Action {
  /** The elements that it works on, the main one first. */
  targets: Element[];
  effects?: Omit<Intent, 'origin' | 'target'>;
  run(stage: Stage): Promise<Value> | Value;
  /** For trusted input: all of `run` that comes before the events. Gives the points to send them to. */
  ready?(stage: Stage): Promise<Point[]>;
}
