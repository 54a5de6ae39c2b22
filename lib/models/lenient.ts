import * as z from 'zod/mini';

export type Lenient<T extends z.ZodMiniType> = z.ZodMiniCatch<z.ZodMiniOptional<T>>;

/** Servers disagree on whether a field is absent, null or of another type. All three read as absent. */
export function lenient<T extends z.ZodMiniType>(schema: T): Lenient<T> {
  return z.catch(z.optional(schema), undefined);
}

export const maybeText = lenient(z.string());
export const maybeNumber = lenient(z.number());
export const maybeFlag = lenient(z.boolean());
