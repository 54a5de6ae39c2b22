import { createStore, type StoreApi } from 'zustand/vanilla';
import { toFailure } from '../../lib/base/failure.ts';
import { oncePer } from '../../lib/base/once-per.ts';
import type { Prompt } from '../../lib/chat/transcript.ts';
import type { SessionState } from '../../lib/host/protocol.ts';
import type { Session } from '../../lib/host/store.ts';
import { shown, useSession, useSessionState } from './session-context.ts';

/** The prompt being composed. Every field set on it is sent, and cleared by sending. */
export type Draft = StoreApi<Prompt>;

/** One for each place that the view has been in. */
export const draftsOf = oncePer((_: Session) => new Map<string, Draft>());

/** The draft in view. Work that takes a while holds on to it, and so ends where it began. */
export function draftOf(session: Session): Draft {
  const state = shown(session.store.getState());
  const draft = draftsOf(session).get(placeOf(state)) ?? createDraft(session, state);
  draftsOf(session).set(placeOf(state), draft);
  return draft;
}

export function useDraft(): Draft {
  useSessionState(placeOf);
  return draftOf(useSession());
}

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

const FILES = ['attachments', 'documents', 'tabs'] as const;

/** A site's draft is stored with its files, also when the user has moved on by the time that it changes. */
function createDraft(session: Session, state: SessionState): Draft {
  const draft = createStore<Prompt>(() => ({ text: state.draft }));
  if (state.private) return draft;
  const { shelf } = state.conversation;
  if (state.hasDraftFiles)
    session.request('chat.draftFiles', shelf).then(
      (files) => restore(draft, { text: '', ...files }),
      (error: unknown) => session.notify(toFailure(error)),
    );
  // Another view may have begun a draft while this one was away.
  session.store.subscribe(({ state: now }, { state: before }) => {
    if (now && before && placeOf(now) === shelf && placeOf(before) !== shelf)
      draft.setState(({ text }) => ({ text: text || now.draft }));
  });
  draft.subscribe((now, before) => {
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
