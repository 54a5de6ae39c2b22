import { createStore } from 'zustand/vanilla';
import { oncePer } from '../../../lib/base/once-per.ts';
import type { Session } from '../../../lib/host/store.ts';

export interface Asked {
  name: string;
  text: string;
  /** Of the site where it was chosen. */
  shelf: string | undefined;
}

/** The prompt whose blanks are being filled in. */
export const askedIn = oncePer((_: Session) => createStore<{ prompt?: Asked }>(() => ({})));
