import type { Failure } from '../../base/failure.ts';
import type { RunState } from '../../chat/state.ts';

export const BRIDGE_TOPIC = 'bridge';

/** What views show of the bridge. It never holds the token. */
export interface BridgeStatus {
  state: 'off' | 'waiting' | 'connected';
  url: string;
  hasToken: boolean;
  /** Why pairing failed, when something did answer. */
  failure?: Failure;
  /** The tool that is running. */
  using?: string;
  question?: RunState['question'];
  /** The folder given with `--storage`, and the files that changed both there and here. */
  storage?: { name: string; conflicts: string[] };
}
