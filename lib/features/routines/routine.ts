import * as z from 'zod/mini';
import { httpUrl } from '../../base/url.ts';
import { spotSchema } from '../../page/locate/target.ts';
import { nextAfter } from './schedule.ts';

export const VERSION = 1;

const taskSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('watch'),
    spot: spotSchema,
    /** The spot holds a list, with a line for each item. */
    list: z.optional(z.boolean()),
    /** With one of these, only passing it is told. */
    below: z.optional(z.number()),
    above: z.optional(z.number()),
  }),
  z.object({
    kind: z.literal('action'),
    action: z.string(),
    arguments: z._default(z.record(z.string(), z.unknown()), {}),
  }),
  z.object({ kind: z.literal('prompt'), text: z.string().check(z.minLength(1), z.maxLength(20_000)) }),
]);

/** A routine as its file in the workspace holds it. A file grants nothing: the approval is stored apart. */
export const routineSchema = z.object({
  name: z.string().check(z.trim(), z.minLength(1), z.maxLength(100)),
  url: z.string().check(
    z.maxLength(4000),
    z.refine((url) => Boolean(httpUrl(url)), 'must be an http or https address'),
  ),
  schedule: z
    .string()
    .check(
      z.refine(
        (line) => nextAfter(line, Date.now()) !== undefined,
        'must be a cron line of five fields, such as 0 9 * * 1-5',
      ),
    ),
  task: taskSchema,
});

export type Routine = z.infer<typeof routineSchema>;
export type Task<Kind> = Extract<Routine['task'], { kind: Kind }>;

export const isRoutinePath = (path: string): boolean =>
  /^scopes\/.+\/sites\/[^/]+\/routines\/[^/]+\.json$/.test(path);
