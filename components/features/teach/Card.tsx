import type { ReactNode } from 'react';
import type { Cards } from '../../../lib/features/teach/replay/cards.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { DockCard } from '../../ui/DockCard.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useSession } from '../../view/session-context.ts';
import { teachStrings } from './strings.ts';
import css from './Teach.css?inline';

interface CardProps {
  part: Exclude<keyof Cards, 'saved' | 'partner'>;
  title: string;
  buttons?: ReactNode;
  children: ReactNode;
}

/** One part of what is under way beside the tab. Work that would be lost is discarded by name, not closed. */
export function Card({ part, title, buttons, children }: CardProps): ReactNode {
  useStyles(css);
  const strings = useStrings(teachStrings);
  const session = useSession();
  const close = (): void =>
    void (part === 'chosen' || part === 'sheet'
      ? session.command('replay.close', part)
      : session.command('teach.close', part));
  const unsaved = part === 'recording' || part === 'review';
  const discard = unsaved && <Chip label={strings.teachDiscard} onClick={close} />;
  return (
    <DockCard
      title={title}
      className={`teach-card ${part}`}
      closeLabel={strings.teachClose}
      onClose={unsaved ? undefined : close}
      buttons={
        buttons && (
          <>
            {buttons}
            {discard}
          </>
        )
      }
    >
      {children}
    </DockCard>
  );
}
