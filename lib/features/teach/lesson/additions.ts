import * as z from 'zod/mini';
import type { JsonObject } from '../../../base/json.ts';
import { validate } from '../../../base/validate.ts';
import { listShapeSchema } from '../../../page/locate/target.ts';

const template = z.record(z.string(), z.unknown());

const listingSchema = z.object({
  shape: listShapeSchema,
  scroll_by: z.number().check(z.gte(20)),
  next: z.optional(template),
  max_pages: z.int().check(z.gte(1), z.lte(100)),
});

/** What teaching adds to an action's `x_actions`, each by step id. Other runtimes ignore it. */
const additionsSchema = z.object({
  /** A target, whose texts may be slots, or the id of the step that has it. */
  targets: z._default(z.record(z.string(), z.union([z.string(), template])), {}),
  /** The name of the field that the user fills. */
  pauses: z._default(z.record(z.string(), z.string()), {}),
  lists: z._default(z.record(z.string(), listingSchema), {}),
  /** True for a step that led to a page load when it was taught. */
  loads: z._default(z.record(z.string(), z.boolean()), {}),
  /** Before the step, the work moves to the tab that the page opened, or back to the first. */
  tabs: z._default(z.record(z.string(), z.enum(['opened', 'first'])), {}),
});

export type Listing = z.infer<typeof listingSchema>;
export type Additions = z.infer<typeof additionsSchema>;

export function additionsOf(extensions: JsonObject): Additions {
  return validate(additionsSchema, extensions, 'x_actions');
}

export function ofStep<Value>(byStep: Record<string, Value>, id: string): Value | undefined {
  return Object.hasOwn(byStep, id) ? byStep[id] : undefined;
}

/** A step's target, and the step that it is stored under. */
export function targetOf(
  { targets }: Additions,
  id: string,
): { owner: string; template: JsonObject } | undefined {
  const entry = ofStep(targets, id);
  const owner = typeof entry === 'string' ? entry : id;
  const found = ofStep(targets, owner);
  return typeof found === 'object' ? { owner, template: found } : undefined;
}
