import * as z from 'zod/mini';
import {
  type ConversationInfo,
  conversationInfoSchema,
  type Message,
  messageSchema,
} from '../../chat/transcript.ts';

export const FORMAT_VERSION = 1;

export const NEWER_HISTORY = 'Some history was saved by a newer version of Sidelong. Update to see it.';

export const RECENT_COUNT = 5;

/** Put before the key of a record that was set aside. */
export const DAMAGED = 'damaged:';

const frontSchema = z.object({ openId: z.optional(z.string()), recent: z.array(conversationInfoSchema) });
const headSchema = z.object({ info: conversationInfoSchema, messageIds: z.array(z.string()) });
const envelopeSchema = z.object({ version: z.number(), data: z.optional(z.unknown()) });

/** All that is needed to show a shelf, so that opening one never lists its conversations. */
export type Front = z.infer<typeof frontSchema>;
/** A conversation less its messages, which have a record each. */
export type Head = z.infer<typeof headSchema>;

export interface HistoryNotice {
  code: 'history_evicted' | 'history_damaged' | 'history_newer';
  message: string;
}

/** A storage key, and the shape of what belongs under it. */
export interface Slot<T> {
  key: string;
  schema: z.ZodMiniType<T>;
}

export const frontSlot = (shelf: string): Slot<Front> => ({ key: `shelf:${shelf}`, schema: frontSchema });
export const draftSlot = (shelf: string): Slot<string> => ({ key: `draft:${shelf}`, schema: z.string() });
export const headSlot = (id: string): Slot<Head> => ({ key: `chat:${id}`, schema: headSchema });
export const messageSlot = (conversationId: string, id: string): Slot<Message> => ({
  key: `message:${conversationId}:${id}`,
  schema: messageSchema,
});

/** The conversation that a head, a message or a queue belongs to, set aside or not. */
export function conversationOfKey(key: string): string | undefined {
  return /^(?:damaged:)?(?:chat|message|queue):([^:]+)/.exec(key)?.[1];
}

export function encode(data: unknown): unknown {
  return data === undefined ? undefined : { version: FORMAT_VERSION, data };
}

/** A missing record has neither a value nor a fault. */
export interface Decoded<T> {
  value?: T;
  fault?: 'damaged' | 'newer';
}

export function decode<T>(slot: Slot<T>, stored: unknown): Decoded<T> {
  if (stored === undefined) return {};
  const envelope = envelopeSchema.safeParse(stored).data;
  if (envelope && envelope.version > FORMAT_VERSION) return { fault: 'newer' };
  const parsed = slot.schema.safeParse(envelope?.data);
  return parsed.success ? { value: parsed.data } : { fault: 'damaged' };
}

export function newestFirst(a: ConversationInfo, b: ConversationInfo): number {
  return b.updatedAt - a.updatedAt || (a.id < b.id ? -1 : 1);
}

/** The front once `infos` are on its shelf. */
export function withRecent(front: Front | undefined, infos: ConversationInfo[]): Front {
  const byId = new Map([...(front?.recent ?? []), ...infos].map((info) => [info.id, info]));
  return { ...front, recent: [...byId.values()].sort(newestFirst).slice(0, RECENT_COUNT) };
}
