import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { commonStrings } from '../strings/common.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { onKeys } from '../ui/keys.ts';
import { useNavigate } from './navigation.ts';

/** A screen that stands in for the chat until the user goes back. */
export function Screen({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const strings = useStrings(commonStrings);
  const navigate = useNavigate();
  return (
    <section className="screen" aria-label={title} onKeyDown={onKeys({ Escape: () => navigate('chat') })}>
      <div className="row screen-bar">
        <IconButton icon={ArrowLeft} label={strings.back} onClick={() => navigate('chat')} autoFocus />
        <h1>{title}</h1>
      </div>
      <div className="screen-body">{children}</div>
    </section>
  );
}
