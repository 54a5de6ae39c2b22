import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { commonStrings } from '../strings/common.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from './buttons.tsx';
import css from './panel-card.css?inline';
import { useStyles } from './styles.ts';

interface DockCardProps {
  title: string;
  className?: string;
  closeLabel?: string;
  onClose?(): void;
  /** They stay in sight while the rest scrolls. */
  buttons?: ReactNode;
  children: ReactNode;
}

/** A small task of its own, above the composer. */
export function DockCard({
  title,
  className = '',
  closeLabel,
  onClose,
  buttons,
  children,
}: DockCardProps): ReactNode {
  useStyles(css);
  const { dismiss } = useStrings(commonStrings);
  return (
    <section className={`site-actions ${className}`} aria-label={title}>
      <div className="row site-actions-bar">
        <h2 className="truncate">{title}</h2>
        {onClose && <IconButton icon={X} label={closeLabel ?? dismiss} onClick={onClose} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="stack site-actions-body" tabIndex={0}>
        {children}
      </div>
      {buttons && <div className="actions">{buttons}</div>}
    </section>
  );
}
