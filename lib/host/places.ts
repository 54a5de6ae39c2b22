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

/** In `sessionStore` from when the user starts a private chat until they end it. Every site's chat is then private. */
export const PRIVATE_MODE = 'private-mode';

export const chatPlaceOf = (tab: Tab): ChatPlace => ({ shelf: shelfOf(tab.url), incognito: tab.incognito });

export const placeKey = ({ shelf, incognito }: ChatPlace): string =>
  `place:${incognito ? 'incognito' : 'ordinary'}:${shelf}`;

export interface Places {
  isPrivate(): Promise<boolean>;
  read(place: ChatPlace): Promise<OpenChat>;
  write(place: ChatPlace, chat: OpenChat): Promise<void>;
}

/** What is private or incognito goes to `sessionStore`: it outlasts a sleeping worker, and never reaches the disk. */
export function createPlaces(shelves: Shelves, sessionStore: KeyValueStore): Places {
  const isPrivate = async (): Promise<boolean> => (await sessionStore.get([PRIVATE_MODE]))[0] === true;
  return {
    isPrivate,
    async read(place): Promise<OpenChat> {
      const [record, privateMode] = await sessionStore.get([placeKey(place), PRIVATE_MODE]);
      return (
        openChatSchema.safeParse(record).data ??
        (place.incognito || privateMode
          ? { private: true }
          : { private: false, id: (await shelves.front(place.shelf)).openId })
      );
    },
    async write(place, chat): Promise<void> {
      if (chat.private || place.incognito) return sessionStore.set({ [placeKey(place)]: chat });
      // A saved conversation that the user opens among private ones stays open there.
      const noted = (await isPrivate()) ? chat : undefined;
      await Promise.all([
        sessionStore.update([], () => ({ [placeKey(place)]: noted })),
        shelves.setOpen(place.shelf, chat.id),
      ]);
    },
  };
}
