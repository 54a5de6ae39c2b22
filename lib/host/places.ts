import * as z from 'zod/mini';
import type { Tab } from '../base/tabs.ts';
import { conversationSchema } from '../chat/transcript.ts';
import { shelfOf } from '../store/history/shelf.ts';
import type { Shelves } from '../store/history/shelves.ts';
import type { KeyValueStore } from '../store/key-value-store.ts';

export const seatSchema = z.object({ shelf: z.string(), incognito: z.boolean() });

/** Where one conversation is open. Incognito tabs have seats of their own, on the same shelves. */
export type Seat = z.infer<typeof seatSchema>;

const occupantSchema = z.object({
  private: z.boolean(),
  /** A stored conversation. */
  id: z.optional(z.string()),
  /** A private one, which is kept nowhere else. */
  conversation: z.optional(conversationSchema),
});

export type Occupant = z.infer<typeof occupantSchema>;

export const INCOGNITO_SEATS = 'seat:incognito:';

export const seatOf = (tab: Tab): Seat => ({ shelf: shelfOf(tab.url), incognito: tab.incognito });

export const seatKey = ({ shelf, incognito }: Seat): string =>
  (incognito ? INCOGNITO_SEATS : 'seat:') + shelf;

export interface Seats {
  read(seat: Seat): Promise<Occupant>;
  write(seat: Seat, occupant: Occupant): Promise<void>;
}

/** What is private or incognito goes to `sessionStore`: it outlasts a sleeping worker, and never reaches the disk. */
export function createSeats(shelves: Shelves, sessionStore: KeyValueStore): Seats {
  return {
    async read(seat): Promise<Occupant> {
      const [record] = await sessionStore.get([seatKey(seat)]);
      return (
        occupantSchema.safeParse(record).data ??
        (seat.incognito
          ? { private: true }
          : { private: false, id: (await shelves.front(seat.shelf)).openId })
      );
    },
    async write(seat, occupant): Promise<void> {
      if (occupant.private || seat.incognito) return sessionStore.set({ [seatKey(seat)]: occupant });
      await Promise.all([sessionStore.remove([seatKey(seat)]), shelves.setOpen(seat.shelf, occupant.id)]);
    },
  };
}
