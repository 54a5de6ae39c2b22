import { messageSchema, type Part } from '../../lib/chat/transcript.ts';
import type { CommandContext } from '../../lib/host/command.ts';
import type { Host } from '../../lib/host/host.ts';
import { chatPlaceOf } from '../../lib/host/places.ts';
import { keepWorkTab } from '../../lib/host/question-tab.ts';
import { retryLast } from '../../lib/host/run.ts';

/** The conversation that the chat takes up on this page. */
export async function takenUp(host: Host): Promise<CommandContext> {
  await host.inTurn(() => undefined);
  const tab = await host.tabs.front(0);
  return { host, tab, thread: await host.threads.current(chatPlaceOf(tab)) };
}

const onlyReads = (part: Part): boolean =>
  part.type !== 'tool' || Boolean(part.prefetched || part.result?.source);

/** Writes again an answer that the visitor's own move cut short, from what it had read. One that acts is not taken up. */
export async function resumeAnswer(host: Host, noted: unknown): Promise<void> {
  const answer = messageSchema.safeParse(noted).data;
  const context = await takenUp(host);
  const { thread, tab } = context;
  const [prompt, stored] = thread.state.conversation.messages.slice(-2);
  if (answer?.role !== 'assistant' || stored?.role !== 'assistant' || prompt?.role !== 'user') return;
  if (answer.id !== stored.id || stored.status !== 'interrupted' || thread.controller) return;

  const parts = answer.parts.filter((part) => part.type !== 'tool' || part.result || !part.prefetched);
  await thread.commit({ type: 'amend', messageId: answer.id, fields: { parts } });
  if (prompt.call || answer.voice || !parts.every(onlyReads)) return;
  const hasRead = Boolean(answer.model) && parts.some(({ type }) => type === 'tool');
  if (hasRead) await keepWorkTab(context, prompt.id, tab.id);
  await retryLast(context, { hasRead });
}
