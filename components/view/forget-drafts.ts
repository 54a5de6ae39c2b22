import type { Session } from '../../lib/host/store.ts';
import { draftsOf } from './draft.ts';

/** Follows the clearing of a shelf, or of all. The private chat in view is on no shelf, and stays. */
export function forgetDrafts(session: Session, shelf?: string): void {
  const open = session.store.getState().state?.conversation.id;
  for (const [place, draft] of draftsOf(session))
    if (shelf ? place === shelf : place !== open) draft.setState({ text: '' }, true);
}
