import * as z from 'zod/mini';
import { SidelongError } from '../base/failure.ts';
import { oncePer } from '../base/once-per.ts';
import { checkLimits, PROMPT_LIMITS } from '../chat/prompt-limits.ts';
import { replySchema } from '../chat/question.ts';
import { type Message, type Prompt, promptSchema } from '../chat/transcript.ts';
import { draftFilesSchema } from '../store/history/format.ts';
import { shelfOf } from '../store/history/shelf.ts';
import { type CommandContext, command } from './command.ts';
import type { Host } from './host.ts';
import { dequeue } from './queue.ts';
import { askAt, resumeQueue, retryLast, submit } from './run.ts';

const idSchema = z.object({ id: z.string() });

function checked(prompt: Prompt): Prompt {
  if (!prompt.text.trim() && !prompt.attachments?.length && !prompt.documents?.length) {
    throw new SidelongError('invalid_input', 'The message is empty.');
  }
  checkLimits(prompt);
  return prompt;
}

function locate({ thread }: CommandContext, id: string): { message: Message; index: number; last: boolean } {
  const { messages } = thread.state.conversation;
  const index = messages.findIndex((message) => message.id === id);
  const message = messages[index];
  if (!message) throw new SidelongError('not_found', 'That message is no longer in this conversation.');
  return { message, index, last: index >= messages.length - 2 };
}

async function inFork({ host, tab, thread }: CommandContext, count: number): Promise<CommandContext> {
  return { host, tab, thread: await host.fork(tab, thread, count) };
}

export const send = command(promptSchema, async (prompt, context) => {
  // A view learns of a page's new address a moment late.
  const now = await context.host.tabs.get(context.tab.id);
  const tab = now && shelfOf(now.url) === shelfOf(context.tab.url) ? now : context.tab;
  return submit(checked(prompt), { ...context, tab });
});

export const stop = command(z.void(), (_, { thread }) => thread.stop());

/** An earlier answer is tried again in a fork, so that what followed it is not lost. */
export const retry = command(z.optional(idSchema), async (input, context) => {
  const found = input && locate(context, input.id);
  return retryLast(!found || found.last ? context : await inFork(context, found.index + 1));
});

/** Replaces the last question. An earlier one is asked in a fork, which a private chat does not have. */
export const edit = command(z.object({ id: z.string(), text: z.string() }), async ({ id, text }, context) => {
  const { message, index, last } = locate(context, id);
  if (message.role !== 'user' || message.call)
    throw new SidelongError('invalid_input', 'Only messages that you typed can be edited.');
  const inPlace = last || context.thread.state.private;
  if (inPlace && context.thread.controller) {
    throw new SidelongError('busy', 'Stop the answer, or let it finish, before asking again.');
  }
  const intent = text === message.text ? message.intent : undefined;
  const prompt = checked({ ...promptSchema.parse(message), text, intent });
  return askAt(index, prompt, message.page, inPlace ? context : await inFork(context, index));
});

/** Opens a copy of the conversation through an answer, or up to a question. */
export const fork = command(idSchema, async ({ id }, context) => {
  const { message, index } = locate(context, id);
  await inFork(context, message.role === 'user' ? index : index + 1);
});

export const unqueue = command(idSchema, ({ id }, { host, thread }) => {
  if (!thread.state.queue.some((queued) => queued.id === id)) {
    throw new SidelongError('not_found', 'That message has already been sent.');
  }
  return dequeue(host, thread, id);
});

export const resume = command(z.void(), (_, context) => resumeQueue(context));

export const reply = command(z.object({ id: z.string(), reply: replySchema }), (input, { thread }) => {
  if (thread.state.run?.question?.id === input.id) thread.question.reply(input.reply);
});

/** By shelf, the newest text of each draft that is being written to storage. */
const newestDraftsOf = oncePer((_: Host) => new Map<string, string>());

/** Called on every keystroke. Those that arrive during a write share the next one. */
export const saveDraft = command(
  z.object({ shelf: z.string(), text: z.string().check(z.maxLength(PROMPT_LIMITS.characters)) }),
  async ({ shelf, text }, { host, thread }) => {
    if (thread.state.private) return;
    const newestDrafts = newestDraftsOf(host);
    const writing = newestDrafts.has(shelf);
    newestDrafts.set(shelf, text);
    if (writing) return;
    try {
      for (let saved: string | undefined; saved !== newestDrafts.get(shelf); ) {
        saved = newestDrafts.get(shelf) ?? '';
        await host.threads.shelves.saveDraft(shelf, saved);
      }
    } finally {
      newestDrafts.delete(shelf);
    }
  },
);

export const draftFiles = command(z.string(), (shelf, { host }) => host.threads.shelves.draftFiles(shelf));

export const saveDraftFiles = command(
  z.object({ shelf: z.string(), files: draftFilesSchema }),
  ({ shelf, files }, { host }) => host.threads.shelves.saveDraftFiles(shelf, files),
);

/** True also when it is not known, since only a try can tell. */
export const seesImages = command(z.void(), async (_, { host }) => {
  const chosen = await host.chosenModel();
  if (!chosen) return false;
  const { info } = await host.openModel(chosen.choice, chosen.access);
  return info.vision !== false;
});
