import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="settings-section" open>
      <summary>
        <h2>{title}</h2>
        <ChevronRight />
      </summary>
      <div className="settings-fields">{children}</div>
    </details>
  );
}
