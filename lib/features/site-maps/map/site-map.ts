import type { Failure } from '../../../base/failure.ts';
import type { JsonObject } from '../../../base/json.ts';
import type { DeclaredFile, Postcondition, Projection, Workflow } from './schema.ts';

export type ActionForm =
  | { kind: 'static'; output: unknown }
  | { kind: 'workflow'; workflow: Workflow }
  | { kind: 'binding'; primitive: string; arguments: JsonObject }
  | { kind: 'unusable'; failure: Failure };

export interface Action {
  name: string;
  description: string;
  inputSchema?: JsonObject;
  urlContains?: string;
  /** The action's `x_actions`, with whatever else its author put there. */
  extensions: JsonObject;
  form: ActionForm;
}

/** A broken one is kept, so that its action is never reported as verified. */
export type DeclaredPostcondition = (Postcondition & { projection: string }) | 'invalid';

/** The parts of an `actions.json` that have an effect. */
export interface SiteMap {
  guidance: string;
  actions: Action[];
  projections: Projection[];
  /** By action name. */
  postconditions: Map<string, DeclaredPostcondition>;
  files: DeclaredFile[];
  blockedPrimitives: string[];
}

export interface PlacedMap {
  /** In the workspace: `scopes/<scope>/sites/<host>/…/actions.json`. */
  path: string;
  map: SiteMap;
}
