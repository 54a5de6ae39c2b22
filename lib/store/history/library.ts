import type { Serial } from '../../base/async.ts';
import { SidelongError } from '../../base/failure.ts';
import type { Conversation, ConversationInfo } from '../../chat/transcript.ts';
import { DAMAGED } from '../versions.ts';
import { allHeads, erase } from './catalog.ts';
import {
  draftFilesSlot,
  draftSlot,
  frontSlot,
  type Head,
  hasDraftFilesSlot,
  headSlot,
  isHistoryKey,
  withRecent,
} from './format.ts';
import { overviewOf } from './overview.ts';
import { type Records, readConversation } from './records.ts';
import { type Restored, restore } from './restore.ts';
import { type Entry, search } from './search.ts';

export interface ListQuery {
  /** All sites when absent. */
  shelf?: string;
  /** Words that must all occur in a conversation. */
  words?: string;
  limit?: number;
}

export interface Listing {
  entries: Entry[];
  more: boolean;
}

export type Amendment = Partial<Pick<ConversationInfo, 'title' | 'pinned'>>;

/** Browsing and managing what is on the shelves. */
export interface Library {
  /** Pinned conversations first, then the newest. */
  list(query: ListQuery, signal?: AbortSignal): Promise<Listing>;
  /** Reads ahead what a search will need. */
  prepareSearch(): Promise<void>;
  read(id: string): Promise<Conversation | undefined>;
  amend(id: string, amendment: Amendment): Promise<void>;
  /** Resolves to what was removed, which `restore` takes back. */
  remove(id: string): Promise<Conversation | undefined>;
  /** Removes all that a site's shelf holds, its draft included, or all that every shelf does. */
  clear(shelf?: string): Promise<void>;
  restore(...conversations: Conversation[]): Promise<Restored[]>;
}

/** Writes wait `inTurn` behind the chat's own. Long reads do not, so that a search never holds up a save. */
export function createLibrary(records: Records, inTurn: Serial): Library {
  const readHead = async (id: string): Promise<Head | undefined> => (await records.read([headSlot(id)]))[0];

  async function list(
    { shelf, words = '', limit = Infinity }: ListQuery,
    signal?: AbortSignal,
  ): Promise<Listing> {
    await inTurn(() => undefined);
    const all = await overviewOf(records).heads();
    const heads = shelf === undefined ? all : all.filter(({ info }) => info.shelf === shelf);
    const entries = words.trim()
      ? await search(records, heads, words, limit + 1, signal)
      : heads.slice(0, limit + 1).map(({ info }) => info);
    return { entries: entries.slice(0, limit), more: entries.length > limit };
  }

  async function read(id: string): Promise<Conversation | undefined> {
    const head = await readHead(id);
    return head && readConversation(records, head);
  }

  async function amend(id: string, { title, pinned }: Amendment): Promise<void> {
    const shelf = (await readHead(id))?.info.shelf ?? '';
    await records.change([headSlot(id), frontSlot(shelf)], ({ get, put }) => {
      const head = get(headSlot(id));
      if (!head) throw new SidelongError('not_found', 'That conversation is no longer in the history.');
      const info = { ...head.info, title: title ?? head.info.title, pinned: pinned ?? head.info.pinned };
      put(headSlot(id), { ...head, info });
      put(frontSlot(shelf), withRecent(get(frontSlot(shelf)), [info]));
    });
  }

  async function remove(id: string): Promise<Conversation | undefined> {
    const conversation = await read(id);
    if (conversation) await erase(records, conversation.shelf, [id], await allHeads(records));
    return conversation;
  }

  async function clear(shelf: string): Promise<void> {
    const ids = (await allHeads(records)).flatMap(({ info }) => (info.shelf === shelf ? info.id : []));
    await erase(records, shelf, ids, []);
    const keys = [draftSlot, hasDraftFilesSlot, draftFilesSlot].map((slot) => slot(shelf).key);
    await records.store.remove([...keys, ...[...keys, frontSlot(shelf).key].map((key) => DAMAGED + key)]);
  }

  const clearAll = async (): Promise<void> =>
    records.store.remove((await records.store.keys('')).filter(isHistoryKey));

  return {
    list,
    prepareSearch: async () => {
      if (records.store.watch) await list({ words: '\uffff' });
    },
    read: (id) => inTurn(() => read(id)),
    amend: (id, amendment) => inTurn(() => amend(id, amendment)),
    remove: (id) => inTurn(() => remove(id)),
    clear: (shelf) => inTurn(() => (shelf === undefined ? clearAll() : clear(shelf))),
    restore: (...conversations) => inTurn(() => restore(records, conversations)),
  };
}
