import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { command } from '../../host/command.ts';

export const rate = command(
  z.object({ id: z.string(), rating: z.enum(['up', 'down']) }),
  async ({ id, rating }, { host, thread }) => {
    const { messages } = thread.state.conversation;
    const index = messages.findIndex((message) => message.id === id);
    const [prompt, answer] = [messages[index - 1], messages[index]];
    if (prompt?.role !== 'user' || answer?.role !== 'assistant')
      throw new SidelongError('not_found', 'That answer is no longer in this conversation.');
    if (answer.rating === rating) return;
    await thread.commit({ type: 'amend', messageId: id, fields: { rating } });
    host.feature('feedback').report(rating, prompt, answer);
  },
);
