import type * as z from 'zod/mini';
import { SidelongError } from './failure.ts';

// zod/mini ships no messages of its own, and its English locale outweighs these few lines.
export function explain(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${issue.expected}`;
    case 'invalid_value':
      return `expected ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}`;
    case 'too_big':
      return `above the limit of ${issue.maximum}`;
    case 'too_small':
      return `below the minimum of ${issue.minimum}`;
    case 'invalid_format':
      return `not a valid ${issue.format}`;
    case 'unrecognized_keys':
      return `unknown ${issue.keys.join(', ')}`;
    default:
      return issue.message;
  }
}

/** Checks a value that crossed a boundary. The error names `what` it was, the field and the cause. */
export function validate<T>(
  schema: z.core.$ZodType<T> & Pick<z.ZodMiniType<T>, 'safeParse'>,
  value: unknown,
  what: string,
): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const causes = result.error.issues
    .slice(0, 3)
    .map((issue) => (issue.path.length ? `${issue.path.join('.')}: ${explain(issue)}` : explain(issue)));
  throw new SidelongError('invalid_input', `Invalid ${what}. ${causes.join('; ')}.`);
}
