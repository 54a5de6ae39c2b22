import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { firstClick } from '../../ui/buttons.tsx';

interface ChoiceRowProps {
  name: string;
  icon?: LucideIcon;
  /** A line of detail. */
  children: ReactNode;
  onClick(): void;
}

/** One way to connect. The second half of a double click is ignored, since another row may be under it by then. */
export function ChoiceRow({ name, icon: Icon = ChevronRight, children, onClick }: ChoiceRowProps): ReactNode {
  return (
    <button type="button" className="row-button row model-row" onClick={firstClick(onClick)}>
      <span className="row-text">
        {name} <span className="muted">{children}</span>
      </span>
      <Icon />
    </button>
  );
}

export function ChoiceGroup({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="stack tight model-group">
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}
