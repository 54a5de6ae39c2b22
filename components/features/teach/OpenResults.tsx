import { Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { dig, parseJson, textOf } from '../../../lib/base/json.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import type { AnswerProps } from '../../view/features.tsx';
import { useSession } from '../../view/session-context.ts';
import { teachStrings } from './strings.ts';

/** The way back to the tables that an answer ran or collected. */
export function OpenResults({ answer }: AnswerProps): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const ids = answer.parts.flatMap((part) => {
    if (part.type !== 'tool') return [];
    const id = part.name === 'teach.rows' ? dig(parseJson(part.arguments), 'id') : part.result?.sheet;
    return textOf(id) ?? [];
  });
  return ids.map((id) => (
    <div key={id} className="actions">
      <Chip
        icon={Table2}
        label={strings.teachOpenResults}
        onClick={() => session.command('replay.openSheet', id)}
      />
    </div>
  ));
}
