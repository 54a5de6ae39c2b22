import type { Prompt } from '../../../lib/chat/transcript.ts';
import type { SessionState } from '../../../lib/host/protocol.ts';
import type { Session } from '../../../lib/host/store.ts';
import { type Draft, draftOf, draftsElsewhere, placeOf } from '../../view/draft.ts';

/** For work that takes a while: reads and sets the draft that was in view at `began`, wherever the user is by now. */
export function heldDraft(session: Session, began: SessionState | undefined): Draft {
  const draft = draftOf(session);
  if (!began) return draft;
  const place = placeOf(began);
  const elsewhere = draftsElsewhere(session);
  const isInView = (): boolean => placeOf(session.store.getState().state ?? began) === place;
  const getState = (): Prompt => (isInView() ? draft.getState() : (elsewhere.get(place) ?? { text: '' }));

  /** The host stores only the draft in view. New lists count as a change, which has the files stored. */
  function saveOnceBack(): void {
    if (!isInView()) return;
    stop();
    draft.setState(({ attachments, documents }) => ({
      attachments: attachments?.slice(),
      documents: documents?.slice(),
    }));
  }

  let stop = (): void => {};
  const setState: Draft['setState'] = (change) => {
    if (isInView()) return draft.setState(change);
    elsewhere.set(place, { ...getState(), ...(typeof change === 'function' ? change(getState()) : change) });
    stop();
    stop = session.store.subscribe(saveOnceBack);
  };
  return { ...draft, getState, setState };
}
