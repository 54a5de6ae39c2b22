import { CircleDot, Table2, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { WORKSPACE_TOPIC } from '../../../lib/features/site-maps/index.ts';
import { TEACH_TOPIC } from '../../../lib/features/teach/replay/topic.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Starter } from '../../ui/Starter.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { readable } from '../site-maps/index.ts';
import { startTeaching } from './start-teaching.ts';
import { teachStrings } from './strings.ts';

const MAX_STARTERS = 4;

function WorthTeaching(): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const shelf = useSessionState(({ conversation }) => conversation.shelf);
  const { data, isPlaceholderData } = useHostQuery(WORKSPACE_TOPIC, 'teach.worthTeaching', shelf);
  if (isPlaceholderData) return null;
  return data?.map(({ reason, turns }) => (
    <Starter
      key={reason}
      icon={CircleDot}
      label={fill(strings.teachWorth, { reason })}
      title={fill(strings.teachWorthHint, { count: turns })}
      onChoose={() => startTeaching(session, reason)}
    />
  ));
}

/** The site's newest taught actions, and the tasks that the agent keeps doing without one. */
export function TaughtStarters(): ReactNode {
  const session = useSession();
  const url = useSessionState(({ tab }) => tab.url);
  const { data: names } = useHostQuery(WORKSPACE_TOPIC, 'replay.taught', url);
  const strings = useStrings(teachStrings);
  const { data: sheets = [] } = useHostQuery(TEACH_TOPIC, 'replay.sheets', url);
  return (
    <>
      {sheets
        .filter(({ unfinished }) => unfinished)
        .slice(-MAX_STARTERS)
        .map(({ id, name, count }) => (
          <Starter
            key={id}
            icon={Table2}
            label={fill(strings.teachResume, { name, count })}
            onChoose={() => session.command('replay.openSheet', id)}
          />
        ))}
      {names?.slice(-MAX_STARTERS).map((name) => (
        <Starter
          key={name}
          icon={Zap}
          label={readable(name)}
          onChoose={() => session.command('replay.choose', name)}
        />
      ))}
      <WorthTeaching />
    </>
  );
}
