import * as z from 'zod/mini';
import {
  type ConversationInfo,
  conversationInfoSchema,
  type Message,
  messageSchema,
  promptSchema,
} from '../../chat/transcript.ts';
import { type Decoded, decodeSlot, type Slot } from '../versions.ts';

export const FORMAT_VERSION = 1;

export const NEWER_HISTORY = 'Some history was saved by a newer version of Sidelong. Update to see it.';

export const RECENT_COUNT = 5;

const frontSchema = z.object({ openId: z.optional(z.string()), recent: z.array(conversationInfoSchema) });
const headSchema = z.object({ info: conversationInfoSchema, messageIds: z.array(z.string()) });

export const draftFilesSchema = z.pick(promptSchema, { attachments: true, documents: true, tabs: true });

/** What has been added to a draft, besides its text. */
export type DraftFiles = z.infer<typeof draftFilesSchema>;
/** All that is needed to show a shelf, so that opening one never lists its conversations. */
export type Front = z.infer<typeof frontSchema>;
/** A conversation less its messages, which have a record each. */
export type Head = z.infer<typeof headSchema>;

export interface HistoryNotice {
  code: 'history_evicted' | 'history_damaged' | 'history_newer';
  message: string;
}

export const frontSlot = (shelf: string): Slot<Front> => ({ key: `shelf:${shelf}`, schema: frontSchema });
export const draftSlot = (shelf: string): Slot<string> => ({ key: `draft:${shelf}`, schema: z.string() });
export const draftFilesSlot = (shelf: string): Slot<DraftFiles> => ({
  key: `draft-files:of:${shelf}`,
  schema: draftFilesSchema,
});
/** The files may be megabytes, so a view that opens reads only this. */
export const hasDraftFilesSlot = (shelf: string): Slot<boolean> => ({
  key: `draft-files:has:${shelf}`,
  schema: z.boolean(),
});
export const headSlot = (id: string): Slot<Head> => ({ key: `chat:${id}`, schema: headSchema });
export const messageSlot = (conversationId: string, id: string): Slot<Message> => ({
  key: `message:${conversationId}:${id}`,
  schema: messageSchema,
});

/** The conversation that a head, a message or a queue belongs to, set aside or not. */
export function conversationOfKey(key: string): string | undefined {
  return /^(?:damaged:)?(?:chat|message|queue):([^:]+)/.exec(key)?.[1];
}

export function isHistoryKey(key: string): boolean {
  return /^(?:damaged:)?(?:shelf|chat|message|queue|draft|draft-files):/.test(key);
}

export function encode(data: unknown): unknown {
  return data === undefined ? undefined : { version: FORMAT_VERSION, data };
}

export function decode<T>(slot: Slot<T>, stored: unknown): Decoded<T> {
  return decodeSlot(slot, stored, FORMAT_VERSION);
}

export function newestFirst(a: ConversationInfo, b: ConversationInfo): number {
  return b.updatedAt - a.updatedAt || (a.id < b.id ? -1 : 1);
}

/** The front once `infos` are on its shelf. */
export function withRecent(front: Front | undefined, infos: ConversationInfo[]): Front {
  const byId = new Map([...(front?.recent ?? []), ...infos].map((info) => [info.id, info]));
  return { ...front, recent: [...byId.values()].sort(newestFirst).slice(0, RECENT_COUNT) };
}
