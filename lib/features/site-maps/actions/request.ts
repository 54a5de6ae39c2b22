import * as z from 'zod/mini';
import { dig, isObject, type JsonObject, nestsDeeperThan, parseJson } from '../../../base/json.ts';
import { rare } from '../../../base/rare.ts';
import { validate } from '../../../base/validate.ts';
import { anyObject, described } from '../../../tools/arguments.ts';

const MAX_NESTING = 32;

export const MODES = ['list', 'call', 'state_read', 'state_summary', 'state_diff'] as const;

export const requestShape = {
  mode: z.enum(MODES),
  action: z.optional(z.string()),
  arguments: described(
    z.optional(
      anyObject.check(
        z.refine(
          (args) => !nestsDeeperThan(args, MAX_NESTING),
          `nested more than ${MAX_NESTING} levels deep`,
        ),
      ),
    ),
    'For the action or summary',
  ),
  query: described(z.optional(z.string()), 'Searches the list'),
  projection_name: z.optional(z.string()),
  summary_name: z.optional(z.string()),
  max_bytes: rare(z.optional(z.number().check(z.gte(1)))),
};

/** The arguments of `actions.site`. */
export const requestSchema = z.pipe(z.transform(respelled), z.object(requestShape));

export type SiteRequest = z.infer<typeof requestSchema>;

/** Providers that cannot describe a free-form object send it as JSON text. */
function decoded(args: unknown): unknown {
  return typeof args === 'string' ? (parseJson(args) ?? args) : args;
}

/** Resolves the format's other spellings. */
function respelled(raw: unknown): unknown {
  const given: JsonObject = isObject(raw)
    ? Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null && value !== ''))
    : {};
  const named = given.action ?? given.action_name ?? given.name;
  let args = decoded(given.arguments);
  const action = named ?? (given.mode === 'call' ? dig(args, 'action') : undefined);
  if (action !== named && isObject(args))
    args = Object.fromEntries(Object.entries(args).filter(([key]) => key !== 'action'));
  return {
    ...given,
    action,
    arguments: args,
    projection_name: given.projection_name ?? given.projection,
  };
}

export const parseRequest = (raw: unknown): SiteRequest => validate(requestSchema, raw, 'arguments');
