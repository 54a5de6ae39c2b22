import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { validate } from '../../base/validate.ts';
import type { Host } from '../../host/host.ts';
import { output, type PlannedCall } from '../../tools/tool.ts';
import { formatProblem, WORKSPACE_TOPIC } from '../site-maps/index.ts';
import { readCheckout, upload, workspaceOf } from '../workspace/index.ts';

const argumentsSchema = z.object({
  bundle: z.object({
    protocol: z.literal('actions.json.storage.bundle'),
    entries: z.array(z.object({ path: z.string(), content: z.string() })),
  }),
});

/** An Upload for an agent that has no folder. */
export async function planImport(host: Host, args: unknown): Promise<PlannedCall> {
  const files = validate(argumentsSchema, args, 'arguments').bundle.entries.map(({ path, content }) => {
    const bytes = new TextEncoder().encode(content);
    return { path, size: bytes.length, read: async () => bytes };
  });
  const checkout = await readCheckout({ name: 'bundle', files });
  const { files: count, problems } = checkout.summary;
  return {
    effect: {
      access: 'act',
      consequential: true,
      summary: `Replace all site memory with a bundle (files: ${count})`,
    },
    run: async () => {
      const result = await upload(await workspaceOf(host), checkout);
      if (result.status === 'conflicts') {
        throw new SidelongError(
          'storage_conflict',
          `Nothing was stored: Sidelong has changed ${result.conflicts.join(', ')}.`,
        );
      }
      await host.changed(WORKSPACE_TOPIC);
      return output({ entry_count: count, problems: problems.map(formatProblem) });
    },
  };
}
