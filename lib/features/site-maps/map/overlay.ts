import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { assertSafePath, scopeNamed } from './paths.ts';

const MAX_HTML_CHARS = 1_000_000;
export const MAX_LAUNCHERS = 20;

const text = z.optional(z.string().check(z.maxLength(2000)));
const name = z.string().check(z.minLength(1), z.maxLength(200));
const pixels = z.number().check(z.gte(1), z.lte(10_000));

/** `{ scope, path }` with a path from that scope, or a path that starts with `scopes/`. */
export const fileRefSchema = z.union(
  [z.string(), z.object({ scope: z.optional(z.string()), path: z.string() })],
  'expected { scope, path }',
);

export const launcherSchema = z.object({
  id: name,
  label: z.optional(name),
  title: text,
  selector: text,
  selectors: z.optional(z.array(z.string().check(z.maxLength(2000))).check(z.maxLength(50))),
  text_contains: text,
  text_equals: text,
  url_contains: text,
  url_matches: text,
  placement: z._default(z.enum(['beforebegin', 'afterbegin', 'beforeend', 'afterend']), 'afterend'),
  max_instances: z._default(z.int().check(z.gte(1), z.lte(50)), 3),
});

/** What the format calls an overlay: a generated page in a window over the site. It has `html` or `template`. */
export const reportSchema = z.object({
  title: z._default(name, 'Report'),
  width: z._default(pixels, 980),
  height: z._default(pixels, 760),
  html: z.optional(z.string().check(z.maxLength(MAX_HTML_CHARS))),
  /** Workspace paths. */
  template: z.optional(z.string()),
  data: z.optional(z.string()),
});

export type FileRef = z.infer<typeof fileRefSchema>;
/** A button in the site's page that opens a report. */
export type Launcher = z.infer<typeof launcherSchema>;
export type Report = z.infer<typeof reportSchema>;

export function pathOf(ref: FileRef): string {
  const { scope: given = 'private', path } = typeof ref === 'string' ? { path: ref } : ref;
  const scope = scopeNamed(given);
  if (!scope) throw new SidelongError('invalid_input', 'A scope is private, public or shared:<name>.');
  assertSafePath(path);
  return path.startsWith('scopes/') ? path : `scopes/${scope}/${path}`;
}
