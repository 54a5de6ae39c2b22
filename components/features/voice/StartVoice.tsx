import { Mic } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
import { firstClick, IconButton } from '../../ui/buttons.tsx';
import { useSession } from '../../view/session-context.ts';
import { voiceStrings } from './strings.ts';

/** The button goes when the call begins, so the focus needs another place. */
export function StartVoice({ focusComposer }: { focusComposer(): void }): ReactNode {
  const strings = useStrings(voiceStrings);
  const session = useSession();

  function start(): void {
    focusComposer();
    // Why the last call ended must not stand over the next.
    for (const notice of session.store.getState().notices) {
      if (notice.code.startsWith('voice_')) session.dismiss(notice);
    }
    void session.command('voice.start');
  }

  // Unlike the rest of the composer, it must not work while a page covers the overlay.
  return <IconButton data-guarded icon={Mic} label={strings.voiceStart} onClick={firstClick(start)} />;
}
