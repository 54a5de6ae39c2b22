import * as z from 'zod/mini';
import { modelChoiceSchema } from '../../models/choice.ts';
import { testConnection } from '../../models/test-connection.ts';
import { command } from './command.ts';

const TEST_TIMEOUT_MS = 25_000;

/** A key left out means the saved one. */
const candidateSchema = z.object({ choice: modelChoiceSchema, key: z.optional(z.string()) });

/** Views learn only whether there is a key. */
export const hasKey = command(z.object({ provider: z.string() }), async ({ provider }, { host }) =>
  Boolean(await host.settings.key(provider)),
);

export const test = command(candidateSchema, async ({ choice, key }, { host }) =>
  testConnection(
    choice,
    { key: key ?? (await host.settings.key(choice.provider)) },
    AbortSignal.timeout(TEST_TIMEOUT_MS),
  ),
);

export const choose = command(candidateSchema, async ({ choice, key }, { host }) => {
  if (key !== undefined) await host.settings.saveKey(choice.provider, key);
  await host.settings.update({ model: choice });
  await host.changed('settings');
});
