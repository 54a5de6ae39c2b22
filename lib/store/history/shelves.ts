import { serial } from '../../base/async.ts';
import { SidelongError } from '../../base/failure.ts';
import type { Conversation, Message } from '../../chat/transcript.ts';
import { fits, type KeyValueStore } from '../key-value-store.ts';
import {
  type DraftFiles,
  draftFilesSlot,
  draftSlot,
  type Front,
  frontSlot,
  type Head,
  type HistoryNotice,
  hasDraftFilesSlot,
  headSlot,
  messageSlot,
  withRecent,
} from './format.ts';
import type { Library } from './library.ts';
import { headOf, mergeHead } from './merge.ts';
import { createRecords, readConversation } from './records.ts';

/** History, one shelf per site. Calls take effect in the order they were made. */
export interface Shelves {
  /** The open conversation and a few recent ones, at a cost that does not grow with the history. */
  front(shelf: string): Promise<Front>;
  setOpen(shelf: string, id: string | undefined): Promise<void>;
  load(shelf: string, id: string): Promise<Conversation | undefined>;
  /**
   * Writes the `changed` messages, and removes those that this host once loaded or saved and that have left
   * the conversation. What other tabs did to it meanwhile is kept.
   */
  save(conversation: Conversation, changed: Message[]): Promise<void>;
  /** Drops what `save` remembers of a conversation that this host no longer holds. */
  forget(id: string): void;
  draft(shelf: string): Promise<string>;
  saveDraft(shelf: string, text: string): Promise<void>;
  hasDraftFiles(shelf: string): Promise<boolean>;
  draftFiles(shelf: string): Promise<DraftFiles>;
  saveDraftFiles(shelf: string, files: DraftFiles): Promise<void>;
  /** Everything that the chat itself does not need, loaded on first use. */
  library(): Promise<Library>;
}

export interface ShelvesOptions {
  /** The conversations that are open in a view or running, which are never given up for room. */
  inUse(): string[];
  notify(notice: HistoryNotice): void;
  /** Removes whatever else is kept about a conversation that was given up. */
  evicted?(id: string): Promise<void>;
}

export function createShelves(store: KeyValueStore, { inUse, notify, evicted }: ShelvesOptions): Shelves {
  const records = createRecords(store, notify);
  const inTurn = serial();
  const seenHeads = new Map<string, Head>();
  const seenDrafts = new Map<string, string>();
  /** Keys of changed messages, held until a save succeeds. */
  const unsaved = new Set<string>();
  /** A notice takes the place of the last one, so each names all that have gone. */
  const evictedTitles: string[] = [];

  async function saveWithRoom(conversation: Conversation, changed: Message[]): Promise<void> {
    const retry = (removing: string[]): Promise<void> => save(conversation, changed, removing);
    if (await fits(retry([]))) return;
    const { evictFor } = await import('./evict.ts');
    const refused = { retry, payload: conversation, keep: [...inUse(), conversation.id] };
    for (const { id } of await evictFor(records, refused, evictedTitles, notify)) await evicted?.(id);
  }

  async function save(conversation: Conversation, changed: Message[], removing: string[]): Promise<void> {
    const { id, shelf, messages } = conversation;
    for (const message of changed) unsaved.add(messageSlot(id, message.id).key);
    await records.change([headSlot(id), frontSlot(shelf)], ({ get, put, isNewer }) => {
      if (isNewer(headSlot(id))) {
        throw new SidelongError(
          'history_newer',
          'A newer version of Sidelong has taken over this conversation. Reload to go on.',
        );
      }
      const stored = get(headSlot(id));
      const head = mergeHead(stored, seenHeads.get(id), conversation);
      const before = new Set(stored?.messageIds);
      const after = new Set(head.messageIds);
      for (const message of messages) {
        const slot = messageSlot(id, message.id);
        if (after.has(message.id) && (!before.has(message.id) || unsaved.has(slot.key))) put(slot, message);
      }
      for (const gone of before) if (!after.has(gone)) put(messageSlot(id, gone), undefined);
      for (const key of removing) put({ ...headSlot(''), key }, undefined);
      put(headSlot(id), head);
      put(frontSlot(shelf), withRecent(get(frontSlot(shelf)), [head.info]));
    });
    for (const message of messages) unsaved.delete(messageSlot(id, message.id).key);
    seenHeads.set(id, headOf(conversation));
  }

  async function load(shelf: string, id: string): Promise<Conversation | undefined> {
    const [head] = await records.read([headSlot(id)]);
    if (head?.info.shelf !== shelf) return undefined;
    const conversation = await readConversation(records, head);
    seenHeads.set(id, headOf(conversation));
    return conversation;
  }

  function setOpen(shelf: string, openId: string | undefined): Promise<void> {
    const slot = frontSlot(shelf);
    return records.change([slot], ({ get, put }) => {
      const recent = get(slot)?.recent ?? [];
      // A site that was only visited leaves no trace.
      put(slot, openId || recent.length ? { openId, recent } : undefined);
    });
  }

  async function draft(shelf: string): Promise<string> {
    const [text = ''] = await records.read([draftSlot(shelf)]);
    seenDrafts.set(shelf, text);
    return text;
  }

  async function saveDraft(shelf: string, text: string): Promise<void> {
    const slot = draftSlot(shelf);
    await records.change([slot], ({ get, put }) => {
      // Sending in one tab must not clear what was typed in another.
      if (text || get(slot) === seenDrafts.get(shelf)) put(slot, text || undefined);
    });
    seenDrafts.set(shelf, text);
  }

  function saveDraftFiles(shelf: string, files: DraftFiles): Promise<void> {
    const any = Object.values(files).some((list) => list?.length) || undefined;
    return records.change([hasDraftFilesSlot(shelf), draftFilesSlot(shelf)], ({ put }) => {
      put(hasDraftFilesSlot(shelf), any);
      put(draftFilesSlot(shelf), any && files);
    });
  }

  return {
    front: (shelf) => inTurn(async () => (await records.read([frontSlot(shelf)]))[0] ?? { recent: [] }),
    setOpen: (shelf, id) => inTurn(() => setOpen(shelf, id)),
    load: (shelf, id) => inTurn(() => load(shelf, id)),
    save: (conversation, changed) => inTurn(() => saveWithRoom(conversation, changed)),
    forget: (id) => void inTurn(() => seenHeads.delete(id)),
    draft: (shelf) => inTurn(() => draft(shelf)),
    saveDraft: (shelf, text) => inTurn(() => saveDraft(shelf, text)),
    hasDraftFiles: (shelf) =>
      inTurn(async () => (await records.read([hasDraftFilesSlot(shelf)]))[0] ?? false),
    draftFiles: (shelf) => inTurn(async () => (await records.read([draftFilesSlot(shelf)]))[0] ?? {}),
    saveDraftFiles: (shelf, files) => inTurn(() => saveDraftFiles(shelf, files)),
    library: async () => (await import('./library.ts')).createLibrary(records, inTurn),
  };
}
