import type { Session } from '../../../lib/host/store.ts';

/** A table may upload a file for each of its rows. */
const MAX_KEPT = 1000;

/** The files attached in this view, as they are on disk. They last until the view closes. */
const originals = new Map<string, File>();

const keyOf = (session: Session, name: string, conversationId?: string): string =>
  `${conversationId ?? session.store.getState().state?.conversation.id} ${name}`;

export function keepOriginal(session: Session, file: File, conversationId?: string): void {
  originals.set(keyOf(session, file.name, conversationId), file);
  const [oldest] = originals.keys();
  if (oldest && originals.size > MAX_KEPT) originals.delete(oldest);
}

export const originalOf = (session: Session, name: string): File | undefined =>
  originals.get(keyOf(session, name));
