import type { ReactNode } from 'react';
import { originOf } from '../../../lib/base/site.ts';
import type { Recording } from '../../../lib/features/teach/replay/cards.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { Card } from './Card.tsx';
import { teachStrings } from './strings.ts';
import { stepWords } from './words.ts';

const SHOWN_STEPS = 5;

export function NotRecorded({ skipped }: Pick<Recording, 'skipped'>): ReactNode {
  const strings = useStrings(teachStrings);
  const what = skipped?.map((each) => strings[`teachSkipped_${each}`]).join('; ');
  return (
    what && (
      <p className="callout warning" role="alert">
        {fill(strings.teachSkipped, { what })}
      </p>
    )
  );
}

export function RecordingCard({
  recording: { origin, steps, pointing, skipped },
}: {
  recording: Recording;
}): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const here = useSessionState(({ tab }) => originOf(tab.url) === origin);
  const last = steps.at(-1)?.gesture;
  const hints = {
    list: strings.teachPointList,
    next: strings.teachPointNext,
    output: strings.teachPointOutput,
    none: strings.teachRecordingHint,
  };
  const pointable = last?.kind === 'collect' && !last.next ? 'next' : 'list';
  const pointLabel = pointable === 'next' ? strings.teachNextPage : strings.teachCollect;
  const buttons = (
    <>
      <Chip
        primary
        label={strings.teachFinish}
        disabled={!here || steps.length < 2}
        onClick={() => session.command('teach.finish')}
      />
      <Chip
        label={pointing ? strings.teachCancel : pointLabel}
        disabled={!here}
        onClick={() => session.command('teach.point', pointing ? undefined : pointable)}
      />
      {!pointing && (
        <Chip
          label={strings.teachOutput}
          disabled={!here}
          onClick={() => session.command('teach.point', 'output')}
        />
      )}
    </>
  );
  return (
    <Card part="recording" title={strings.teachRecording} buttons={buttons}>
      <p className={pointing || !here ? 'callout' : 'muted'} role="status">
        {here ? hints[pointing ?? 'none'] : fill(strings.teachElsewhere, { origin })}
      </p>
      <NotRecorded skipped={skipped} />
      <ol
        className="teach-steps"
        aria-label={strings.teachSteps}
        start={Math.max(steps.length - SHOWN_STEPS, 0) + 1}
      >
        {steps.slice(-SHOWN_STEPS).map((step) => (
          <li key={step.id}>{stepWords(step, steps, strings)}</li>
        ))}
      </ol>
    </Card>
  );
}
