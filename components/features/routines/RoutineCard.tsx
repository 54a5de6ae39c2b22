import { type ReactNode, useEffect } from 'react';
import type { Listed } from '../../../lib/features/routines/commands.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button, Chip } from '../../ui/buttons.tsx';
import { Callout, Problem } from '../../ui/Callout.tsx';
import { useSession } from '../../view/session-context.ts';
import { readable } from '../site-maps/index.ts';
import { History } from './History.tsx';
import { scheduleWords, timeWords } from './schedule-words.ts';
import { routineStrings } from './strings.ts';

interface RoutineCardProps {
  listed: Listed;
  isOpen: boolean;
  onToggle(): void;
  onApprove(): void;
  onEdit(): void;
  onDelete(): void;
}

function Approval({ listed: { path, routine, terms }, onApprove }: RoutineCardProps): ReactNode {
  const strings = useStrings(routineStrings);
  const session = useSession();
  if (!routine || !terms) return null;
  const { task, url } = routine;
  const given =
    task.kind === 'action'
      ? Object.entries(task.arguments).map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
      : [];
  function approve(): void {
    onApprove();
    void session.command('routines.approve', { path, hash: terms?.hash ?? '' });
  }
  return (
    <Callout tone="warning" className="routine-terms">
      <p>
        {fill(strings[`routineTerms_${task.kind}`], {
          url,
          model: terms.model ?? '',
          action: task.kind === 'action' ? task.action : '',
        })}
      </p>
      {task.kind === 'prompt' && <p dir="auto">“{task.text}”</p>}
      {given.length > 0 && <p dir="auto">{given.join('\n')}</p>}
      {terms.steps && <p>{fill(strings.routineSteps, { steps: terms.steps.map(readable).join(', ') })}</p>}
      {terms.consequential && (
        <p>
          <strong>{strings.routineConsequential}</strong>
        </p>
      )}
      <p>{strings.routineLimits}</p>
      <Button primary label={strings.routineApprove} data-guarded onClick={approve} />
    </Callout>
  );
}

export function RoutineCard(props: RoutineCardProps): ReactNode {
  const { listed, isOpen, onToggle, onEdit, onDelete } = props;
  const { path, routine, fault, approved, running, paused, due, unseen, history } = listed;
  const strings = useStrings(routineStrings);
  const session = useSession();
  const isPaused = paused !== undefined;
  useEffect(
    () => void (isOpen && unseen && session.command('routines.markSeen', path)),
    [isOpen, unseen, path, session],
  );
  const next = isPaused ? strings.routinePaused : fill(strings.routineNext, { time: timeWords(due ?? 0) });
  const status = running ? strings.routineRunning : approved ? next : strings.routineUnapproved;
  return (
    <li className="routine">
      <button
        type="button"
        className="row-button"
        aria-expanded={isOpen}
        data-news={unseen || undefined}
        onClick={onToggle}
      >
        <strong className="truncate" dir="auto">
          {routine?.name ?? path}
        </strong>
        <span className="muted">{routine && `${scheduleWords(routine.schedule)} · ${status}`}</span>
      </button>
      {isOpen && (
        <div className="stack">
          <Problem text={fault} />
          {approved && paused && (
            <Callout tone="warning" role="alert">
              {paused}
            </Callout>
          )}
          {!approved && <Approval {...props} />}
          <div className="actions">
            {approved && !running && (
              <Chip
                label={strings.routineRunNow}
                data-guarded
                onClick={() => session.command('routines.runNow', path)}
              />
            )}
            {approved && (
              <Chip
                label={isPaused ? strings.routineResume : strings.routinePause}
                data-guarded={isPaused || undefined}
                onClick={() => session.command('routines.setPaused', { path, paused: !isPaused })}
              />
            )}
            {routine && <Chip label={strings.routineEdit} onClick={onEdit} />}
            <Chip label={strings.routineDelete} onClick={onDelete} />
          </div>
          {routine && (
            <a className="muted truncate" href={routine.url} target="_blank" rel="noreferrer">
              {routine.url}
            </a>
          )}
          <History history={history} />
        </div>
      )}
    </li>
  );
}
