import * as z from 'zod/mini';
import { clearLog, MAX_EVENTS, readLog } from '../tools/log-store.ts';
import { command } from './command.ts';

export const read = command(
  z.object({ limit: z._default(z.int().check(z.minimum(1)), MAX_EVENTS) }),
  ({ limit }, { host }) => readLog(host, limit),
);

export const clear = command(z.void(), async (_, { host }) => {
  await clearLog(host);
  await host.changed('log');
});
