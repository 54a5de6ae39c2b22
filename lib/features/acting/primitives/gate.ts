import * as z from 'zod/mini';
import { rare } from '../../../base/rare.ts';
import { limit, modifiers } from './definition.ts';

const MAX_PRESSES = 2000;

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

function oneOrMore<T>(item: z.ZodMiniType<T>): z.ZodMiniType<T[]> {
  const given = z.union([z.array(item).check(z.maxLength(MAX_PRESSES)), item]);
  return z.pipe(
    given,
    z.transform((value: T | T[]) => (Array.isArray(value) ? value : [value])),
  );
}

const pattern = z
  .string()
  .check(z.minLength(1), z.maxLength(1000), z.refine(isPattern, { error: 'is not a regular expression' }));

/** The arguments of `keyboard.press_gated`. */
export const gateArgs = z
  .object({
    key: z.string().check(z.maxLength(100)),
    modifiers,
    stop: z.enum(['count', 'until', 'path']),
    count: z.optional(z.number().check(z.minimum(0))),
    expect: z.optional(oneOrMore(pattern)),
    polarity: z.optional(oneOrMore(z.enum(['match', 'no_match']))),
    max_presses: limit(200, MAX_PRESSES),
    trusted: rare(z._default(z.literal(true), true)),
  })
  .check(
    z.refine(({ stop, count }) => stop !== 'count' || count !== undefined, {
      error: 'stop "count" needs a count',
    }),
    z.refine(({ stop, expect }) => stop !== 'until' || expect?.length === 1, {
      error: 'stop "until" needs one pattern in expect',
    }),
    z.refine(({ stop, expect }) => stop !== 'path' || Boolean(expect?.length), {
      error: 'stop "path" needs a pattern in expect for each press',
    }),
  );
