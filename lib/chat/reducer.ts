import type { StateEvent, ThreadEvent, ThreadState } from './state.ts';
import type { AssistantMessage, Message, Part } from './transcript.ts';

type Delta = Extract<ThreadEvent, { type: 'delta' }>;

/** The host and every view fold events through this, which is what keeps them equal. */
export function reduce<State extends ThreadState>(state: State, event: StateEvent<State>): State {
  switch (event.type) {
    case 'view':
      return { ...state, ...event.fields };
    case 'run':
      return { ...state, run: event.run };
    case 'live':
      return { ...state, live: event.live };
    case 'queue':
      return { ...state, queue: event.queue };
    case 'info':
      return { ...state, conversation: { ...state.conversation, ...event.info } };
    case 'messages':
      return withMessages(state, [...state.conversation.messages.slice(0, event.from), ...event.messages]);
    case 'delta':
      return amend(state, event.messageId, ({ parts }) => ({ parts: withDelta(parts, event) }));
    case 'part':
      return amend(state, event.messageId, ({ parts }) => ({
        parts: parts.toSpliced(event.index, 1, event.part),
      }));
    case 'amend':
      return amend(state, event.messageId, () => event.fields);
  }
}

function withMessages<State extends ThreadState>(state: State, messages: Message[]): State {
  return { ...state, conversation: { ...state.conversation, messages } };
}

function amend<State extends ThreadState>(
  state: State,
  id: string,
  change: (answer: AssistantMessage) => Partial<AssistantMessage>,
): State {
  const { messages } = state.conversation;
  const index = messages.findLastIndex((message) => message.id === id);
  const answer = messages[index];
  if (answer?.role !== 'assistant') return state;
  return withMessages(state, messages.with(index, { ...answer, ...change(answer) }));
}

function withDelta(parts: Part[], { kind, step, text }: Delta): Part[] {
  const last = parts.at(-1);
  return last?.type === kind && last.step === step
    ? parts.with(-1, { ...last, text: last.text + text })
    : [...parts, { type: kind, step, text }];
}
