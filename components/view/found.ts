import { createStore } from 'zustand/vanilla';
import { oncePer } from '../../lib/base/once-per.ts';
import type { Session } from '../../lib/host/store.ts';

export interface Found {
  messageId: string;
  match: string;
}

/** The match of a history search, at which its conversation opens. */
export const foundIn = oncePer((_: Session) => createStore<{ found?: Found }>(() => ({})));
