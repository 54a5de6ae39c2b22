import * as z from 'zod/mini';
import { dig, isObject, type JsonObject, nestsDeeperThan, parseJson } from '../../../base/json.ts';
import { validate } from '../../../base/validate.ts';

const MAX_NESTING = 32;

export const MODES = ['list', 'call', 'state_read', 'state_summary', 'state_diff'] as const;

const requestSchema = z.object({
  mode: z.enum(MODES),
  action: z.optional(z.string()),
  arguments: z.optional(
    z
      .record(z.string(), z.unknown())
      .check(
        z.refine(
          (args) => !nestsDeeperThan(args, MAX_NESTING),
          `nested more than ${MAX_NESTING} levels deep`,
        ),
      ),
  ),
  query: z.optional(z.string()),
  projection_name: z.optional(z.string()),
  summary_name: z.optional(z.string()),
  max_bytes: z.optional(z.number().check(z.gte(1))),
});

export type SiteRequest = z.infer<typeof requestSchema>;

/** Providers that cannot describe a free-form object send it as JSON text. */
function decoded(args: unknown): unknown {
  return typeof args === 'string' ? (parseJson(args) ?? args) : args;
}

/** The arguments of `actions.site`, with the format's other spellings resolved. */
export function parseRequest(raw: unknown): SiteRequest {
  const given: JsonObject = isObject(raw)
    ? Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null && value !== ''))
    : {};
  const named = given.action ?? given.action_name ?? given.name;
  let args = decoded(given.arguments);
  const action = named ?? (given.mode === 'call' ? dig(args, 'action') : undefined);
  if (action !== named && isObject(args))
    args = Object.fromEntries(Object.entries(args).filter(([key]) => key !== 'action'));
  const request = {
    ...given,
    action,
    arguments: args,
    projection_name: given.projection_name ?? given.projection,
  };
  return validate(requestSchema, request, 'arguments');
}
