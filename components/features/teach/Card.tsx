import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cards } from '../../../lib/features/teach/replay/cards.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Chip, IconButton } from '../../ui/buttons.tsx';
import frameCss from '../../ui/panel-card.css?inline';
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
  useStyles(frameCss);
  useStyles(css);
  const strings = useStrings(teachStrings);
  const session = useSession();
  const close = (): void =>
    void (part === 'chosen' || part === 'sheet'
      ? session.command('replay.close', part)
      : session.command('teach.close', part));
  const unsaved = part === 'recording' || part === 'review';
  return (
    <section className={`site-actions teach-card ${part}`} aria-label={title}>
      <div className="row site-actions-bar">
        <h2 className="truncate">{title}</h2>
        {!unsaved && <IconButton icon={X} label={strings.teachClose} onClick={close} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="stack site-actions-body" tabIndex={0}>
        {children}
      </div>
      {buttons && (
        <div className="actions">
          {buttons}
          {unsaved && <Chip label={strings.teachDiscard} onClick={close} />}
        </div>
      )}
    </section>
  );
}
