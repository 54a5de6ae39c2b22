import * as z from 'zod/mini';
import { SidelongError } from '../../common/failure.ts';
import { replySchema } from '../question.ts';
import { retryLast, submit } from '../run.ts';
import { promptSchema } from '../transcript.ts';
import { command } from './command.ts';

const MAX_MESSAGE_CHARS = 1_000_000;

export const send = command(promptSchema, (prompt, context) => {
  if (!prompt.text.trim() && !prompt.attachments?.length) {
    throw new SidelongError('invalid_input', 'The message is empty.');
  }
  if (prompt.text.length > MAX_MESSAGE_CHARS) {
    throw new SidelongError('invalid_input', 'The message is longer than the limit of a million characters.');
  }
  return submit(prompt, context);
});

export const stop = command(z.void(), (_, { thread }) => thread.stop());

export const retry = command(z.void(), (_, context) => retryLast(context));

export const reply = command(z.object({ id: z.string(), reply: replySchema }), (input, { thread }) => {
  if (thread.state.run?.question?.id === input.id) thread.reply(input.reply);
});
