import type * as z from 'zod/mini';
import { validate } from '../../common/validate.ts';
import { mapFields } from './coordinates.ts';
import { acting } from './definitions/act.ts';
import type { Definition } from './definitions/definition.ts';
import { observing } from './definitions/observe.ts';

const definitions = { ...observing, ...acting };

export type ObservingName = keyof typeof observing;
export type ActingName = keyof typeof acting;
export type PrimitiveName = keyof typeof definitions;
export type Args<Name extends PrimitiveName> = z.output<(typeof definitions)[Name]['args']>;

/** Every primitive that runs within a page. Importing this loads no DOM code. */
export const primitives: { [Name in PrimitiveName]: Definition & { args: z.ZodMiniType<Args<Name>> } } =
  definitions;

export function isObserving(name: string): name is ObservingName {
  return Object.hasOwn(observing, name);
}

export function isActing(name: string): name is ActingName {
  return Object.hasOwn(acting, name);
}

/** Models and map expressions give null for what they mean to leave out, at any depth. */
export function withoutNulls(args: unknown): unknown {
  return mapFields(args ?? {}, (_, value) => value ?? undefined);
}

export function parseArgs<Name extends PrimitiveName>(name: Name, args: unknown): Args<Name> {
  return validate<Args<Name>>(primitives[name].args, withoutNulls(args), `arguments for ${name}`);
}
