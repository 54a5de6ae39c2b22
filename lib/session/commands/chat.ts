import * as z from 'zod/mini';
import { SidelongError } from '../../common/failure.ts';
import { checkLimits, PROMPT_LIMITS } from '../prompt-limits.ts';
import { replySchema } from '../question.ts';
import { retryLast, submit } from '../run.ts';
import type { Thread } from '../thread.ts';
import { promptSchema } from '../transcript.ts';
import { command } from './command.ts';

export const send = command(promptSchema, (prompt, context) => {
  if (!prompt.text.trim() && !prompt.attachments?.length) {
    throw new SidelongError('invalid_input', 'The message is empty.');
  }
  checkLimits(prompt);
  return submit(prompt, context);
});

export const stop = command(z.void(), (_, { thread }) => thread.stop());

export const retry = command(z.void(), (_, context) => retryLast(context));

export const reply = command(z.object({ id: z.string(), reply: replySchema }), (input, { thread }) => {
  if (thread.state.run?.question?.id === input.id) thread.reply(input.reply);
});

/** The newest text of each draft that is being written to storage. */
const newestDrafts = new WeakMap<Thread, string>();

/** Called on every keystroke. Those that arrive during a write share the next one. */
export const saveDraft = command(
  z.object({ shelf: z.string(), text: z.string().check(z.maxLength(PROMPT_LIMITS.characters)) }),
  async ({ shelf, text }, { host, thread }) => {
    if (shelf !== thread.state.conversation.shelf) return;
    const writing = newestDrafts.has(thread);
    newestDrafts.set(thread, text);
    if (writing) return;
    try {
      for (let saved: string | undefined; saved !== newestDrafts.get(thread); ) {
        saved = newestDrafts.get(thread) ?? '';
        await host.threads.shelves.saveDraft(shelf, saved);
      }
    } finally {
      newestDrafts.delete(thread);
    }
  },
);

/** True also when it is not known, since only a try can tell. */
export const seesImages = command(z.void(), async (_, { host }) => {
  const chosen = await host.chosenModel();
  if (!chosen) return false;
  const { info } = await host.platform.openModel(chosen.choice, chosen.access);
  return info.vision !== false;
});
