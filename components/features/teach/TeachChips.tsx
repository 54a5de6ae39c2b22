import { CircleDot, Save, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { httpUrl } from '../../../lib/base/url.ts';
import { WORKSPACE_TOPIC } from '../../../lib/features/site-maps/index.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { startTeaching } from './start-teaching.ts';
import { teachStrings } from './strings.ts';
import { useCards } from './use-cards.ts';

function AnswerOffers({ answerId }: { answerId: string }): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const { data } = useHostQuery(WORKSPACE_TOPIC, 'teach.offer', answerId);
  return (
    <>
      {data?.save && (
        <Chip icon={Save} label={strings.teachSaveRun} onClick={() => session.command('teach.fromRun')} />
      )}
      {data?.repair && (
        <Chip
          icon={Wrench}
          label={strings.teachRepair}
          onClick={() => session.command('teach.startRepair')}
        />
      )}
    </>
  );
}

/** The ways to begin teaching: from nothing, from the last answer's run, or from its failure. */
export function TeachChips(): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const { recording, review, repair } = useCards();
  const idle = useSessionState(({ tab, run }) => !run && httpUrl(tab.url) !== undefined);
  const answerId = useSessionState(({ conversation }) => {
    const last = conversation.messages.at(-1);
    return last?.role === 'assistant' &&
      last.status === 'done' &&
      last.parts.some((part) => part.type === 'tool' && !part.result?.source)
      ? last.id
      : undefined;
  });
  if (!idle || recording || review || repair) return null;
  return (
    <>
      <Chip
        icon={CircleDot}
        label={strings.teachStart}
        title={strings.teachStartHint}
        onClick={() => startTeaching(session)}
      />
      {answerId && <AnswerOffers key={answerId} answerId={answerId} />}
    </>
  );
}
