import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { commonStrings } from '../strings/common.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { FailureText } from './FailureText.tsx';
import { useSession } from './session-context.ts';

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
          </div>
          <IconButton icon={X} label={strings.dismiss} onClick={() => session.dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
