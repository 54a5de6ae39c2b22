import { createStore, type StoreApi } from 'zustand/vanilla';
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

/** Each site has its own draft. The text is stored; the rest lasts as long as the view. */
function createDraft(session: Session): Draft {
  const draft = createStore<Prompt>(() => ({ text: '' }));
  const elsewhere = new Map<string, Prompt>();
  let place: string | undefined;

  function follow(): void {
    const { state } = session.store.getState();
    if (!state || placeOf(state) === place) return;
    if (place) elsewhere.set(place, draft.getState());
    place = undefined;
    const kept = elsewhere.get(placeOf(state));
    draft.setState({ ...kept, text: kept?.text || (state.private ? '' : state.draft) }, true);
    place = placeOf(state);
  }

  follow();
  session.store.subscribe(follow);
  draft.subscribe(({ text }, before) => {
    const { state } = session.store.getState();
    const shelf = state?.private ? undefined : state?.conversation.shelf;
    // Not debounced, since a view can close at any moment. A draft that cannot be stored is still on screen.
    if (place && shelf && text !== before.text)
      session.request('chat.saveDraft', { shelf, text }).catch(() => {});
  });
  return draft;
}
