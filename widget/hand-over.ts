import { draftOf } from '../components/view/draft.ts';
import type { Prompt } from '../lib/chat/transcript.ts';
import type { Session, SessionStore } from '../lib/host/store.ts';
import type { KeyValueStore } from '../lib/store/key-value-store.ts';

/** What a chat has only in memory, and passes to the next build's. A later build must be able to read it. */
export interface Kept {
  /** It holds private chats. */
  sessionStore: KeyValueStore;
  draft: Prompt;
  notices: SessionStore['notices'];
}

/** Resolves once the host has been heard from, and writes no answer. */
export function whenIdle({ store }: Session): Promise<void> {
  return new Promise((resolve) => {
    const check = (): unknown => store.getState().state?.run === null && resolve(stop());
    const stop = store.subscribe(check);
    check();
  });
}

export function keep(session: Session, sessionStore: KeyValueStore): Kept {
  return { sessionStore, draft: draftOf(session).getState(), notices: session.store.getState().notices };
}

export async function resume(session: Session, { draft, notices }: Kept): Promise<void> {
  await whenIdle(session);
  draftOf(session).setState(draft, true);
  session.store.setState({ notices });
}
