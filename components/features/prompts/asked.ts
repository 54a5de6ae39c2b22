import { createStore } from 'zustand/vanilla';
import { oncePer } from '../../../lib/base/once-per.ts';
import type { Session } from '../../../lib/host/store.ts';

/** The prompt whose blanks are being filled in. */
export const askedIn = oncePer((_: Session) =>
  createStore<{ prompt?: { name: string; text: string } }>(() => ({})),
);
