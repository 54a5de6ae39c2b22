import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { dig } from '../../lib/base/json.ts';
import type { Notice, Session } from '../../lib/host/store.ts';
import { commonStrings } from '../strings/common.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Chip, IconButton } from '../ui/buttons.tsx';
import { draftsOf } from './draft.ts';
import { FailureText } from './FailureText.tsx';
import { useSession } from './session-context.ts';

async function repeat(session: Session, notice: Notice): Promise<void> {
  const [name, input] = notice.again ?? [];
  session.dismiss(notice);
  const worked = name && (await session.command(name, input as never));
  // A message that could not be sent went back to the composer.
  for (const draft of draftsOf(session).values())
    if (worked && dig(input, 'text') === draft.getState().text) draft.setState({ text: '' }, true);
}

/** Things that the user must know and that belong to no answer. Each stays until it is dismissed. */
export function Notices(): ReactNode {
  const session = useSession();
  const strings = useStrings(commonStrings);
  const notices = useStore(session.store, (store) => store.notices);
  return (
    <div className="notices">
      {notices.map((notice) => (
        <div key={notice.code} className="callout warning" role="alert">
          <TriangleAlert />
          <div>
            <FailureText failure={notice} />
            {notice.again && <Chip label={strings.retry} onClick={() => repeat(session, notice)} />}
          </div>
          <IconButton icon={X} label={strings.dismiss} onClick={() => session.dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
