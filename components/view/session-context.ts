import { createContext, useContext } from 'react';
import { useStore } from 'zustand';
import type { SessionState } from '../../lib/host/protocol.ts';
import type { Session, SessionStore } from '../../lib/host/store.ts';

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('This component belongs inside a <Surface>.');
  return session;
}

export function shown({ state }: SessionStore): SessionState {
  if (!state) throw new Error('A <Surface> renders nothing before the first snapshot.');
  return state;
}

/** A slice of the host's state. The selector must return a stable value, not a new object. */
export function useSessionState<T>(select: (state: SessionState) => T): T {
  return useStore(useSession().store, (store) => select(shown(store)));
}
