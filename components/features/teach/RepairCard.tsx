import type { ReactNode } from 'react';
import type { Repair } from '../../../lib/features/teach/replay/cards.ts';
import { TEACH_TOPIC } from '../../../lib/features/teach/replay/topic.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { Diff } from '../workspace/index.ts';
import { Card } from './Card.tsx';
import { teachStrings } from './strings.ts';
import { targetWords } from './words.ts';

function summaryOf({ found, list }: Repair, strings: typeof teachStrings): string | undefined {
  if (found) return fill(strings.teachRepairFound, { target: targetWords(found, strings) });
  const sample = list?.fields.map((field) => field.sample).join(' · ') ?? '';
  return list && fill(strings.teachRepairList, { count: list.count, sample });
}

function Sources({ repair: { action, stepId, ofList } }: { repair: Repair }): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const hasModel = useSessionState(({ model }) => model !== null);
  const text = fill(strings.teachRepairMessage, { step: stepId, name: action });
  const call = { name: 'teach.find_target', arguments: {} };
  return (
    <>
      <Chip label={strings.teachRepairPoint} onClick={() => session.command('teach.pointToRepair')} />
      {hasModel && !ofList && (
        <Chip label={strings.teachRepairAsk} onClick={() => session.command('chat.send', { text, call })} />
      )}
    </>
  );
}

function Proposal({ repair, title, summary }: { repair: Repair; title: string; summary: string }): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const { data, error, isPlaceholderData } = useHostQuery(TEACH_TOPIC, 'teach.repairDiff');
  const fix = error ? undefined : data;
  const buttons = (
    <>
      <Chip
        primary
        label={strings.teachRepairAccept}
        disabled={!fix || isPlaceholderData}
        onClick={() => session.command('teach.acceptRepair')}
      />
      <Sources repair={repair} />
    </>
  );
  return (
    <Card part="repair" title={title} buttons={buttons}>
      {error && <p className="callout danger">{error.message}</p>}
      {fix && (
        <>
          <p>{summary}</p>
          <p className="muted">{fix.path}</p>
          {/* The changed lines lie deep in the map, and their indentation alone would fill the panel. */}
          <Diff lines={fix.lines?.map((line) => line.replace(/^(.)\s+/, '$1 '))} />
        </>
      )}
    </Card>
  );
}

export function RepairCard({ repair }: { repair: Repair }): ReactNode {
  const strings = useStrings(teachStrings);
  const { action, cause, pointing, ofList } = repair;
  const title = fill(strings.teachRepairOf, { name: action });
  const summary = summaryOf(repair, strings);
  if (summary) return <Proposal repair={repair} title={title} summary={summary} />;
  const [asking, picking] = ofList
    ? [strings.teachRepairListHint, strings.teachPointList]
    : [strings.teachRepairHint, strings.teachRepairPointing];
  return (
    <Card part="repair" title={title} buttons={!pointing && <Sources repair={repair} />}>
      <p role="status">{pointing ? picking : fill(asking, { cause })}</p>
    </Card>
  );
}
