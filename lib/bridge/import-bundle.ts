import * as z from 'zod/mini';
import { SidelongError } from '../common/failure.ts';
import { WORKSPACE_TOPIC, workspaceOf } from '../site/tools/site-access.ts';
import { readCheckout } from '../site/workspace/checkout.ts';
import { formatProblem } from '../site/workspace/problems.ts';
import { upload } from '../site/workspace/upload.ts';
import { output } from '../tools/primitives/define.ts';
import { type PlannedCall, parseArguments, type ToolContext } from '../tools/tool.ts';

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
