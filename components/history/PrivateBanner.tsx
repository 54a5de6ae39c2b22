import { EyeOff, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { privateChatStrings } from '../strings/private-chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { useStyles } from '../ui/styles.ts';
import { useSession } from '../view/session-context.ts';
import css from './PrivateBanner.css?inline';

export function PrivateBanner(): ReactNode {
  useStyles(css);
  const strings = useStrings(privateChatStrings);
  const session = useSession();
  return (
    <div className="row private-banner">
      <EyeOff />
      <span role="status">{strings.privateBanner}</span>
      <IconButton
        icon={X}
        label={strings.privateEnd}
        onClick={() => session.command('history.startNew', { private: false })}
      />
    </div>
  );
}
