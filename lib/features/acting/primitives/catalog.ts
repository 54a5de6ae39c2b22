import type * as z from 'zod/mini';
import { validate } from '../../../base/validate.ts';
import { actingPrimitives } from './act.ts';
import type { Definition } from './definition.ts';
import { observing } from './observe.ts';

const definitions = { ...observing, ...actingPrimitives };

export type ObservingName = keyof typeof observing;
export type ActingName = keyof typeof actingPrimitives;
export type PrimitiveName = keyof typeof definitions;
export type Args<Name extends PrimitiveName> = z.output<(typeof definitions)[Name]['args']>;

/** Every primitive that runs within a page. Importing this loads no DOM code. */
export const primitives: { [Name in PrimitiveName]: Definition & { args: z.ZodMiniType<Args<Name>> } } =
  definitions;

export function isObserving(name: string): name is ObservingName {
  return Object.hasOwn(observing, name);
}

export function isActing(name: string): name is ActingName {
  return Object.hasOwn(actingPrimitives, name);
}

/** These carry the caller's own data, in which null is a value. */
const DATA_FIELDS = new Set(['value', 'args']);

/** Models and map expressions give null for what they mean to leave out, at any depth. */
export function withoutNulls(args: unknown): unknown {
  if (typeof args !== 'object' || args === null) return args ?? {};
  if (Array.isArray(args)) return args.filter((item) => item !== null).map(withoutNulls);
  const given = Object.entries(args).filter(([, value]) => value !== null && value !== undefined);
  return Object.fromEntries(
    given.map(([key, value]) => [key, DATA_FIELDS.has(key) ? value : withoutNulls(value)]),
  );
}

export function parseArgs<Name extends PrimitiveName>(name: Name, args: unknown): Args<Name> {
  return validate<Args<Name>>(primitives[name].args, withoutNulls(args), `arguments for ${name}`);
}
