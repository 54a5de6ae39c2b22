import type { Session } from '../../lib/host/store.ts';
import { draftOf, draftsElsewhere, placeOf } from './draft.ts';

/** Follows the clearing of a shelf, or of all. */
export function forgetDrafts(session: Session, shelf?: string): void {
  const { state } = session.store.getState();
  if (shelf) draftsElsewhere(session).delete(shelf);
  else draftsElsewhere(session).clear();
  if (state && !state.private && (shelf ?? placeOf(state)) === placeOf(state))
    draftOf(session).setState({ text: '' }, true);
}
