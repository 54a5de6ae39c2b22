import { type ReactNode, useState } from 'react';
import type { JsonObject } from '../../../lib/base/json.ts';
import type { Sheet } from '../../../lib/features/teach/replay/sheets.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { ActionForm, useSiteActions, withDefaults } from '../site-maps/index.ts';
import { outcomeWords } from './outcomes.ts';
import { teachStrings } from './strings.ts';

interface RowProblemProps {
  sheet: Sheet;
  at: number;
  onRetry(input?: JsonObject): Promise<boolean>;
}

/** A row that did not work, with its ways forward. It stands above the table, whose last column a narrow panel hides. */
export function RowProblem({ sheet: { action: name, rows, run }, at, onRetry }: RowProblemProps): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const canRepair = useSessionState(({ features }) => features.includes('teach'));
  const action = useSiteActions().data?.find((each) => each.name === name);
  const [editing, setEditing] = useState(false);
  const result = run?.results[at];
  const stepId = canRepair && result?.brokenStep;
  return (
    <li className="callout danger">
      <div className="stack tight">
        <strong className="clamp" dir="auto">
          {fill(strings.teachRowNamed, { number: at + 1, cells: rows[at]?.filter(Boolean).join(', ') ?? '' })}
        </strong>
        <span dir="auto">{outcomeWords(result, false, strings)}</span>
        {editing && action ? (
          <ActionForm action={withDefaults(action, run?.inputs[at] ?? {})} onRun={onRetry} />
        ) : (
          <div className="actions">
            <Chip label={strings.teachRetryRow} onClick={() => onRetry()} />
            {action && <Chip label={strings.teachEditRow} onClick={() => setEditing(true)} />}
            {stepId && (
              <Chip
                label={strings.teachRepair}
                onClick={() =>
                  session.command('teach.startRepair', { action: name, stepId, cause: result?.message ?? '' })
                }
              />
            )}
          </div>
        )}
      </div>
    </li>
  );
}
