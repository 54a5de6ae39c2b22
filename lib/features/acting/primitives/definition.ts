import * as z from 'zod/mini';
import { rare } from '../../../base/rare.ts';
import { locator, target, textUpTo } from '../../../page/locate/schema.ts';

/** What can be known of a primitive without a DOM. */
export interface Definition {
  description: string;
  args: z.ZodMiniObject;
  timeoutMs?: number;
  /** As for any tool, where the default is `always`. */
  justify?: 'in-chat' | false;
  /** It answers an outside agent with no envelope. */
  bare?: true;
  onlyLooks?: true;
}

export interface ActingDefinition extends Definition {
  /** Which permission it needs. See `Effect` in lib/tools/effect.ts. */
  access: 'observe' | 'interact' | 'act';
  /** What the approval says. `{target}` and `{key}` are filled in. */
  summary: string;
  /** Waits its turn in the tab's human rhythm. */
  paced?: true;
}

/** A limit that a caller may lower. Maps ask for more than the ceiling, and get the ceiling. */
export function limit(fallback: number, ceiling: number): z.ZodMiniType<number> {
  const clamp = z.transform((value: number) => Math.min(Math.max(Math.round(value), 0), ceiling));
  return z._default(z.pipe(z.number(), clamp), fallback);
}

/** What `page.snapshot` prints, with or without its brackets. */
export const REF = /^\s*\[?(?:\d+\.)*[a-z]{2}\d+\]?\s*$/;

/** What to type into a `prompt` that the step opens. */
export const answer = rare(z.optional(textUpTo(10_000)));
export const content = textUpTo(1_000_000);
export const ref = z.optional(z.string());
export const trusted = rare(z.optional(z.boolean()));
export const modifiers = rare(z._default(z.array(z.string()).check(z.maxLength(8)), []));

/** The ways to name the element that a primitive works on. With none, it is the focused element. */
export const aim = { ref, target: rare(z.optional(target)), locator: rare(z.optional(locator)) };
