import * as z from 'zod/mini';
import { rare } from '../../base/rare.ts';
import { spotSchema, targetSchema } from './target.ts';

/** Text. Expressions in site maps also yield numbers where text is meant. */
export function textUpTo(maxChars: number): z.ZodMiniType<string> {
  return z.pipe(
    z.transform((value) => (typeof value === 'number' ? String(value) : value)),
    z.string().check(z.maxLength(maxChars)),
  );
}

export const selector = z.string().check(z.maxLength(4000));
export const phrase = textUpTo(20_000);
export const frame = z.union([selector, z.array(selector).check(z.maxLength(8))]);
export const point = z.object({ x: z.number(), y: z.number() });

export const textFilter = { text_contains: z.optional(phrase), text_equals: rare(z.optional(phrase)) };

// Unknown keys are dropped, since real maps carry some. A locator of nothing else would match any control.
export const locator = z
  .object({
    ref: z.optional(z.string()),
    selector: z.optional(selector),
    role: z.optional(z.string()),
    name: z.optional(phrase),
    name_contains: rare(z.optional(phrase)),
    text: rare(z.optional(phrase)),
    ...textFilter,
    taught: rare(z.optional(targetSchema)),
    spot: rare(z.optional(spotSchema)),
    frame: rare(z.optional(frame)),
    retarget: rare(z.optional(z.object({ closest: z.optional(selector), selector }))),
  })
  .check(
    z.refine(({ frame: _, retarget: __, ...criteria }) => Object.values(criteria).some(Boolean), {
      error: 'give a ref, selector, role, name or text',
    }),
  );

/** A locator, `{ locator }` or a CSS selector. */
export const target = z.pipe(
  z.transform((value) => {
    if (typeof value === 'string') return { selector: value };
    return value && typeof value === 'object' && 'locator' in value ? value.locator : value;
  }),
  locator,
);

export const scope = z.object({
  selector: z.optional(selector),
  selectors: rare(z.optional(z.array(selector).check(z.maxLength(50)))),
  ...textFilter,
  frame: rare(z.optional(frame)),
  root_selector: rare(z.optional(selector)),
  root_strategy: rare(z.optional(z.enum(['scope', 'parent', 'nearest_ancestor_containing_items']))),
  max_ancestor_depth: rare(z._default(z.number(), 4)),
});

export type Locator = z.infer<typeof locator>;
export type Scope = z.infer<typeof scope>;
export type TextFilter = Pick<Locator, 'text_contains' | 'text_equals'>;
