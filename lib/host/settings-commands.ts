import * as z from 'zod/mini';
import { command } from './command.ts';

export const read = command(z.void(), (_, { host }) => host.settings.read());

/** A field set to null goes back to its default. */
export const update = command(z.record(z.string(), z.unknown()), async (fields, { host }) => {
  await host.settings.update(fields);
  await host.changed('settings');
});
