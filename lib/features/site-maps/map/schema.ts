import * as z from 'zod/mini';
import { fieldSchema } from '../../../page/field-schema.ts';
import { anyObject } from '../../../tools/arguments.ts';

const MAX_STEPS = 200;
const MAX_REPEATS = 50;

const AFTER_EACH_PRIMITIVES = [
  'locator.wait_for',
  'locator.element_info',
  'dom.observe.visible',
  'viewport.scroll',
  'overlay.menu.hide',
  'overlay.menu.show',
] as const;

/** An optional field, with the help that an editor shows for it. */
function field<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  return z.optional(schema).check(z.describe(description));
}

const name = z.string().check(z.regex(/^[A-Za-z0-9._-]+$/, 'use only letters, digits, ".", "_" and "-"'));
/** Text that only explains. A map is never refused over it. */
const prose = z.catch(z.optional(z.string()), undefined);
const repeats = z.int().check(z.gte(1), z.lte(MAX_REPEATS));
const jsonata = z.object({ language: z.optional(z.literal('jsonata')), expression: z.string() });

const settleSchema = z
  .object({
    delay_ms: z.optional(z.number().check(z.gt(0), z.lte(60_000))),
    locator: z.optional(z.union([anyObject, z.string()], 'expected a locator')),
    state: z.optional(z.string()),
    timeout_ms: z.optional(z.number().check(z.gte(0))),
  })
  .check(
    z.refine(
      (settle) => (settle.delay_ms === undefined) !== (settle.locator === undefined),
      'needs either delay_ms or locator',
    ),
  );

const stepSchema = z
  .strictObject({
    id: z
      .string()
      .check(z.regex(/^[A-Za-z][A-Za-z0-9_-]*$/, 'use a letter, then letters, digits, "_" or "-"')),
    primitive: z.string(),
    args: field(anyObject, 'A string that is wholly {% … %} is JSONata over input, steps, item and index.'),
    when: field(z.unknown(), 'The step is skipped if this is falsy.'),
    for_each: field(z.unknown(), 'An array. The step runs for each item. Needs max_items.'),
    max_items: z.optional(repeats),
    retry_until: field(z.unknown(), 'The step repeats until this is truthy. Needs max_attempts.'),
    max_attempts: z.optional(repeats),
    after_each: field(
      z.object({ primitive: z.enum(AFTER_EACH_PRIMITIVES), args: z.optional(anyObject) }),
      'Runs between attempts.',
    ),
    settle_after: field(settleSchema, 'Waits after the step, for a time or for an element.'),
    on_error: z.optional(z.enum(['stop', 'continue'])),
  })
  .check(
    z.refine(
      (step) => step.for_each === undefined || step.max_items !== undefined,
      'for_each needs max_items',
    ),
    z.refine(
      (step) => step.retry_until === undefined || step.max_attempts !== undefined,
      'retry_until needs max_attempts',
    ),
  );

export const workflowSchema = z.strictObject({
  version: z.literal(1),
  expression_language: z.literal('jsonata'),
  steps: z.array(stepSchema).check(z.maxLength(MAX_STEPS)),
  output: field(z.unknown(), "The result. Without it, every step's result is returned."),
  x_state_machine: z.optional(z.unknown()),
});

export const actionSchema = z.looseObject({
  name,
  description: prose,
  input_schema: field(anyObject, 'A JSON Schema for the arguments.'),
  x_actions: z.optional(
    z.looseObject({
      static_output: field(z.unknown(), 'Returned as it is. Use it for guides and link lists.'),
      handler: field(z.string(), 'The primitive that a binding calls.'),
      binding: z.optional(
        z.looseObject({
          arguments: field(anyObject, "Merged with the caller's arguments, which win."),
          target_url_contains: field(z.string(), 'Lists the action only on matching pages.'),
        }),
      ),
    }),
  ),
});

const extractorSchema = z.object({
  id: z.string(),
  selector: z.optional(z.string()),
  xpath: z.optional(z.string()),
  many: field(z.boolean(), 'Only false gives the first match instead of an array.'),
  fields: z.optional(z.record(z.string(), fieldSchema)),
});

export const postconditionSchema = z.object({
  projection: z.optional(z.string()),
  verify: jsonata,
  failure_message: prose,
});

export const projectionSchema = z.object({
  name,
  description: prose,
  scope: z.optional(z.object({ url_matches: field(z.string(), 'A glob over the whole URL.') })),
  snapshot: z.object({
    version: z.literal(1),
    source: z.literal('dom'),
    extract: z.array(extractorSchema),
    projection: jsonata,
    output_schema: z.optional(anyObject),
  }),
  summaries: z.optional(
    z.array(
      z.object({
        name: z.string(),
        description: prose,
        max_bytes: z.optional(z.number()),
        input_schema: z.optional(anyObject),
        expression: z.string(),
      }),
    ),
  ),
  markers: z.optional(z.unknown()),
});

export const declaredFileSchema = z.object({
  id: z.optional(z.string()),
  path: z
    .string()
    .check(z.describe("Relative to the map's folder, or to the workspace if it starts with scopes/.")),
  kind: z.optional(z.string()),
  title: prose,
  description: prose,
  read_when: prose,
});

export type Workflow = z.infer<typeof workflowSchema>;
export type Step = z.infer<typeof stepSchema>;

export type Postcondition = z.infer<typeof postconditionSchema>;
export type Projection = z.infer<typeof projectionSchema>;
export type DeclaredFile = z.infer<typeof declaredFileSchema>;
