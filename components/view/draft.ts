import { createStore, type StoreApi } from 'zustand/vanilla';
import { toFailure } from '../../lib/base/failure.ts';
import { oncePer } from '../../lib/base/once-per.ts';
import type { Prompt } from '../../lib/chat/transcript.ts';
import type { SessionState } from '../../lib/host/protocol.ts';
import type { Session } from '../../lib/host/store.ts';
import { useSession } from './session-context.ts';

/** The prompt being composed. Every field set on it is sent, and cleared by sending. */
export type Draft = StoreApi<Prompt>;

export const draftOf = oncePer(createDraft);

export const useDraft = (): Draft => draftOf(useSession());

/** Puts a prompt back in the composer, ahead of whatever has been added since. */
export function restore(draft: Draft, prompt: Prompt): void {
  const both = <Item>(first: Item[] = [], second: Item[] = []): Item[] | undefined =>
    first.length + second.length ? [...first, ...second] : undefined;
  draft.setState((since) => ({
    text: [prompt.text, since.text].filter(Boolean).join('\n'),
    selection: prompt.selection ?? since.selection,
    asTable: prompt.asTable ?? since.asTable,
    attachments: both(prompt.attachments, since.attachments),
    documents: both(prompt.documents, since.documents),
    tabs: both(
      prompt.tabs,
      since.tabs?.filter(({ id }) => !prompt.tabs?.some((tab) => tab.id === id)),
    ),
  }));
}

/** What is typed in a private chat must never turn up in one that is saved. */
export const placeOf = ({ conversation, private: isPrivate }: SessionState): string =>
  isPrivate ? conversation.id : conversation.shelf;

/** The drafts of the places that the view has left. */
export const draftsElsewhere = oncePer((_: Session) => new Map<string, Prompt>());

const FILES = ['attachments', 'documents', 'tabs'] as const;

/** Each site has its own draft, which is stored with its files. */
function createDraft(session: Session): Draft {
  const draft = createStore<Prompt>(() => ({ text: '' }));
  const elsewhere = draftsElsewhere(session);
  const filesLoaded = new Set<string>();
  let place: string | undefined;

  async function loadFiles(shelf: string): Promise<void> {
    const files = await session.request('chat.draftFiles', shelf);
    if (place !== shelf || filesLoaded.has(shelf)) return;
    filesLoaded.add(shelf);
    restore(draft, { text: '', ...files });
  }

  function follow(): void {
    const { state } = session.store.getState();
    if (!state || placeOf(state) === place) return;
    if (place) elsewhere.set(place, draft.getState());
    place = undefined;
    const kept = elsewhere.get(placeOf(state));
    draft.setState({ ...kept, text: kept?.text || (state.private ? '' : state.draft) }, true);
    place = placeOf(state);
    if (!state.hasDraftFiles) filesLoaded.add(place);
    if (!filesLoaded.has(place)) loadFiles(place).catch((error: unknown) => session.notify(toFailure(error)));
  }

  follow();
  session.store.subscribe(follow);
  draft.subscribe((now, before) => {
    const { state } = session.store.getState();
    const shelf = state?.private ? undefined : state?.conversation.shelf;
    if (!place || !shelf) return;
    // Not debounced, since a view can close at any moment. A draft that cannot be stored is still on screen.
    if (now.text !== before.text)
      session.request('chat.saveDraft', { shelf, text: now.text }).catch(() => {});
    if (FILES.every((field) => now[field] === before[field])) return;
    // A document with no passages is still being read.
    const documents = now.documents?.filter(({ passages }) => passages.length);
    void session.command('chat.saveDraftFiles', {
      shelf,
      files: { attachments: now.attachments, documents, tabs: now.tabs },
    });
  });
  return draft;
}
