import * as z from 'zod/mini';
import type { Tab } from '../base/tabs.ts';
import { conversationSchema } from '../chat/transcript.ts';
import { shelfOf } from '../store/history/shelf.ts';
import type { Shelves } from '../store/history/shelves.ts';
import type { KeyValueStore } from '../store/key-value-store.ts';

export const chatPlaceSchema = z.object({ shelf: z.string(), incognito: z.boolean() });

/** Where one conversation is open. Incognito tabs have places of their own, on the same shelves. */
export type ChatPlace = z.infer<typeof chatPlaceSchema>;

const openChatSchema = z.object({
  private: z.boolean(),
  /** A stored conversation. */
  id: z.optional(z.string()),
  /** A private one, which is kept nowhere else. */
  conversation: z.optional(conversationSchema),
});

export type OpenChat = z.infer<typeof openChatSchema>;

export const INCOGNITO_PLACES = 'place:incognito:';

export const chatPlaceOf = (tab: Tab): ChatPlace => ({ shelf: shelfOf(tab.url), incognito: tab.incognito });

export const placeKey = ({ shelf, incognito }: ChatPlace): string =>
  (incognito ? INCOGNITO_PLACES : 'place:') + shelf;

export interface Places {
  read(place: ChatPlace): Promise<OpenChat>;
  write(place: ChatPlace, chat: OpenChat): Promise<void>;
}

/** What is private or incognito goes to `sessionStore`: it outlasts a sleeping worker, and never reaches the disk. */
export function createPlaces(shelves: Shelves, sessionStore: KeyValueStore): Places {
  return {
    async read(place): Promise<OpenChat> {
      const [record] = await sessionStore.get([placeKey(place)]);
      return (
        openChatSchema.safeParse(record).data ??
        (place.incognito
          ? { private: true }
          : { private: false, id: (await shelves.front(place.shelf)).openId })
      );
    },
    async write(place, chat): Promise<void> {
      if (chat.private || place.incognito) return sessionStore.set({ [placeKey(place)]: chat });
      await Promise.all([sessionStore.remove([placeKey(place)]), shelves.setOpen(place.shelf, chat.id)]);
    },
  };
}
