import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { type PlannedCall, parseArguments, type ToolContext } from '../../tools/tool.ts';
import { output } from '../acting/tools/define.ts';
import { formatProblem } from '../site-maps/map/problems.ts';
import { WORKSPACE_TOPIC, workspaceOf } from '../site-maps/tools/site-access.ts';
import { readCheckout } from '../workspace/files/checkout.ts';
import { upload } from '../workspace/files/upload.ts';

const argumentsSchema = z.object({
  bundle: z.object({
    protocol: z.literal('actions.json.storage.bundle'),
    entries: z.array(z.object({ path: z.string(), content: z.string() })),
  }),
});

/** An Upload for an agent that has no folder. */
export async function planImport(args: unknown, { host }: ToolContext): Promise<PlannedCall> {
  const files = parseArguments(argumentsSchema, args).bundle.entries.map(({ path, content }) => {
    const bytes = new TextEncoder().encode(content);
    return { path, size: bytes.length, read: async () => bytes };
  });
  const checkout = await readCheckout({ name: 'bundle', files });
  const { files: count, problems } = checkout.report;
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
