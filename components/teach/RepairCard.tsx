import type { ReactNode } from 'react';
import type { Target } from '../../lib/page/record/target.ts';
import type { Repair } from '../../lib/site/teach/desk.ts';
import { TEACH_TOPIC } from '../../lib/site/teach/topic.ts';
import { useSession, useSessionState } from '../session-context.ts';
import { Diff } from '../site/FileText.tsx';
import diffCss from '../site/WorkspaceSettings.css?inline';
import { teachStrings } from '../strings/teach.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { useStyles } from '../ui/styles.ts';
import { useHostQuery } from '../use-host-query.ts';
import { Button, Card } from './Card.tsx';
import { targetWords } from './words.ts';

function Proposal({ found }: { found: Target }): ReactNode {
  useStyles(diffCss);
  const strings = useStrings(teachStrings);
  const session = useSession();
  const { data, error, isPlaceholderData } = useHostQuery(TEACH_TOPIC, 'teach.repairDiff');
  if (error) return <p className="callout danger">{error.message}</p>;
  return (
    data && (
      <>
        <p>{fill(strings.teachRepairFound, { target: targetWords(found, strings) })}</p>
        <p className="muted">{data.path}</p>
        <Diff lines={data.lines} />
        <div className="actions">
          <Button primary disabled={isPlaceholderData} onClick={() => session.command('teach.acceptRepair')}>
            {strings.teachRepairAccept}
          </Button>
        </div>
      </>
    )
  );
}

export function RepairCard({ repair: { action, stepId, pointing, found } }: { repair: Repair }): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const hasModel = useSessionState(({ model }) => model !== null);
  const text = fill(strings.teachRepairMessage, { step: stepId, name: action });
  const buttons = !pointing && (
    <>
      <Button onClick={() => session.command('teach.pointToRepair')}>{strings.teachRepairPoint}</Button>
      {hasModel && (
        <Button
          onClick={() =>
            session.command('chat.send', { text, call: { name: 'teach.find_target', arguments: {} } })
          }
        >
          {strings.teachRepairAsk}
        </Button>
      )}
    </>
  );
  return (
    <Card part="repair" title={fill(strings.teachRepairOf, { name: action })} buttons={buttons}>
      {found ? (
        <Proposal found={found} />
      ) : (
        <p role="status">
          {pointing ? strings.teachRepairPointing : fill(strings.teachRepairHint, { step: stepId })}
        </p>
      )}
    </Card>
  );
}
