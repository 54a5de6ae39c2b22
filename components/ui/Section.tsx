import { ChevronRight } from 'lucide-react';
import { createContext, type ReactNode, useContext } from 'react';

/** False where room is short, as in the popup. */
export const SectionsStartOpen = createContext(true);

interface SectionProps {
  title: string;
  /** It starts open even where the others do not. */
  prominent?: boolean;
  children: ReactNode;
}

export function Section({ title, prominent, children }: SectionProps): ReactNode {
  const open = useContext(SectionsStartOpen) || prominent;
  return (
    <details className="settings-section" open={open}>
      <summary>
        <h2>{title}</h2>
        <ChevronRight />
      </summary>
      <div className="stack loose settings-fields">{children}</div>
    </details>
  );
}
