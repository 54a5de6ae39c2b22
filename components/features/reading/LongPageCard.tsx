import type { ReactNode } from 'react';
import { permissionStrings } from '../../strings/permissions.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import type { QuestionProps } from '../../view/features.tsx';

export function LongPageCard({ question: { requests }, onReply }: QuestionProps<'many_requests'>): ReactNode {
  const strings = useStrings(permissionStrings);
  return (
    <section className="question-card" aria-label={strings.longPageLabel}>
      <p role="alert">{fill(strings.longPageQuestion, { requests })}</p>
      <div className="actions">
        <button type="button" className="button primary" onClick={() => onReply({ choice: 'yes' })}>
          {strings.longPageAll}
        </button>
        <button type="button" className="button" onClick={() => onReply({ choice: 'no' })}>
          {strings.longPageStart}
        </button>
      </div>
    </section>
  );
}
