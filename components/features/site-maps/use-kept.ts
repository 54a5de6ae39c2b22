import { useState } from 'react';
import { oncePer } from '../../../lib/base/once-per.ts';
import type { Session } from '../../../lib/host/store.ts';
import { shelfOf } from '../../../lib/store/history/shelf.ts';
import { placeOf } from '../../view/draft.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';

/** The texts of a form's fields, by name. */
export type Entered = Record<string, string>;

const kept = oncePer((_: Session) => new Map<string, Entered>());

/**
 * What was entered in one of a site's forms, and the key that it is kept under. It outlasts the form, which goes
 * when the user looks at another tab.
 */
export function useKept(form: string): [entered: Entered, keep: (entered: Entered) => void, key: string] {
  const key = useSessionState((state) => `${placeOf(state)} ${shelfOf(state.tab.url)} ${form}`);
  const forms = kept(useSession());
  const [, setLatest] = useState<Entered>();
  return [
    forms.get(key) ?? {},
    (entered) => {
      forms.set(key, entered);
      setLatest(entered);
    },
    key,
  ];
}
