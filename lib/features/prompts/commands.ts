import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { command } from '../../host/command.ts';
import type { Host } from '../../host/host.ts';
import { versionedRecord } from '../../store/versions.ts';

const MAX_PROMPTS = 200;

const savedPromptSchema = z.object({
  id: z.string(),
  name: z.string().check(z.trim(), z.minLength(1), z.maxLength(60)),
  text: z.string().check(z.trim(), z.minLength(1), z.maxLength(20_000)),
  /** The origin that it is for. Absent for all sites. */
  site: z.optional(z.string()),
  /** Offered as a starter in an empty chat. */
  pinned: z.boolean(),
});
const record = versionedRecord({
  key: 'prompts',
  version: 1,
  holds: 'saved prompts',
  schema: z.object({ prompts: z.array(savedPromptSchema) }),
  empty: { prompts: [] },
});

export type SavedPrompt = z.infer<typeof savedPromptSchema>;

async function change(host: Host, edit: (prompts: SavedPrompt[]) => SavedPrompt[]): Promise<void> {
  await record.change(host.store, ({ prompts }) => ({ prompts: edit(prompts) }));
  await host.changed('prompts');
}

/** Those for the site in front, or with `all` those for every site. */
export const list = command(z.optional(z.object({ all: z.boolean() })), async (input, { host, thread }) => {
  const { prompts } = await record.read(host.store);
  return prompts.filter(({ site }) => input?.all || !site || site === thread.state.conversation.shelf);
});

export const save = command(savedPromptSchema, (prompt, { host }) =>
  change(host, (prompts) => {
    const index = prompts.findIndex(({ id }) => id === prompt.id);
    if (index >= 0) return prompts.with(index, prompt);
    if (prompts.length >= MAX_PROMPTS) {
      throw new SidelongError(
        'invalid_input',
        `At most ${MAX_PROMPTS} prompts can be saved. Delete one first.`,
      );
    }
    return [...prompts, prompt];
  }),
);

export const remove = command(z.object({ id: z.string() }), ({ id }, { host }) =>
  change(host, (prompts) => prompts.filter((prompt) => prompt.id !== id)),
);
