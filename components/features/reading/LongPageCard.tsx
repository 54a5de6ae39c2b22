import type { ReactNode } from 'react';
import { permissionStrings } from '../../strings/permissions.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import type { QuestionProps } from '../../view/features.tsx';

export function LongPageCard({ question: { requests }, onReply }: QuestionProps<'many_requests'>): ReactNode {
  const strings = useStrings(permissionStrings);
  return (
    <section className="stack question-card" aria-label={strings.longPageLabel}>
      <p role="alert">{fill(strings.longPageQuestion, { requests })}</p>
      <div className="actions">
        <Button primary label={strings.longPageAll} onClick={() => onReply({ choice: 'yes' })} />
        <Button label={strings.longPageStart} onClick={() => onReply({ choice: 'no' })} />
      </div>
    </section>
  );
}
