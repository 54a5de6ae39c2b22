import * as z from 'zod/mini';
import { conversationSchema } from '../chat/transcript.ts';
import type { KeyValueStore } from '../store/key-value-store.ts';
import { chatPlaceSchema } from './places.ts';

// A conversation that storage refuses is held in `sessionStore`, so that it outlasts a sleeping worker.

const PREFIX = 'unsaved:';

const unsavedSchema = z.object({
  conversation: conversationSchema,
  place: chatPlaceSchema,
  open: z.boolean(),
});

type Unsaved = z.infer<typeof unsavedSchema>;

/** The user has been told that saving failed, so a second failure adds nothing. */
export function holdUnsaved(sessionStore: KeyValueStore, id: string, unsaved?: Unsaved): Promise<void> {
  return sessionStore.update([], () => ({ [PREFIX + id]: unsaved })).catch(() => undefined);
}

export async function allUnsaved(sessionStore: KeyValueStore): Promise<Unsaved[]> {
  const keys = await sessionStore.keys(PREFIX);
  const stored = keys.length ? await sessionStore.get(keys) : [];
  return stored.flatMap((each) => unsavedSchema.safeParse(each).data ?? []);
}
