import type { Tab } from '../../base/tabs.ts';
import type { ThreadEvent } from '../../chat/state.ts';
import type { AssistantMessage, Conversation, Prompt, UserMessage } from '../../chat/transcript.ts';
import { titleOf } from '../../host/run.ts';
import type { Update } from './call/protocol.ts';

export const answerIdOf = (exchangeId: string): string => `${exchangeId}-answer`;

/** Until the user has said something, a conversation that began with a call goes by this. */
const UNTITLED = 'Voice call';

function titling({ title }: Conversation, prompt: UserMessage): ThreadEvent {
  const kept = title !== UNTITLED && title;
  return { type: 'info', info: { updatedAt: Date.now(), title: kept || titleOf(prompt) || UNTITLED } };
}

/** Adds a turn and its empty answer to the end of the transcript. */
export function opening(
  conversation: Conversation,
  fields: Prompt & Pick<UserMessage, 'id' | 'voice'>,
  { url, title }: Tab,
): ThreadEvent[] {
  const at = Date.now();
  const prompt: UserMessage = { ...fields, role: 'user', at, page: { url, title } };
  const answer: AssistantMessage = {
    role: 'assistant',
    id: answerIdOf(fields.id),
    at,
    parts: [],
    status: 'done',
    linkBase: url,
    voice: {},
  };
  return [
    { type: 'messages', from: conversation.messages.length, messages: [prompt, answer] },
    titling(conversation, prompt),
  ];
}

/** The events that bring the transcript in line with an update. */
export function eventsOf(update: Update, conversation: Conversation, tab: Tab): ThreadEvent[] {
  const messageId = answerIdOf(update.exchangeId);
  if (update.type === 'part') return [{ type: 'part', messageId, index: update.index, part: update.part }];
  if (update.type === 'answer') return [{ type: 'amend', messageId, fields: update.fields }];

  const { exchangeId: id, text } = update;
  const { messages } = conversation;
  const from = messages.findLastIndex((message) => message.id === id);
  const before = messages[from];
  if (before?.role !== 'user') return opening(conversation, { id, text, voice: {} }, tab);
  const prompt = { ...before, text };
  // A title that was made from the first few words grows with them.
  const title = conversation.title === titleOf(before) ? '' : conversation.title;
  return [
    { type: 'messages', from, messages: [prompt, ...messages.slice(from + 1)] },
    titling({ ...conversation, title }, prompt),
  ];
}
