import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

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
    <button type="button" className="row-button model-row" onClick={({ detail }) => detail < 2 && onClick()}>
      <span className="model-row-text">
        {name} <span className="muted">{children}</span>
      </span>
      <Icon />
    </button>
  );
}

export function ChoiceGroup({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="model-group">
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}
