import { type ReactNode, useState } from 'react';
import type { Routine } from '../../../lib/features/routines/routine.ts';
import { WORKSPACE_TOPIC } from '../../../lib/features/site-maps/index.ts';
import type { Picked } from '../../../lib/features/teach/index.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { Problem } from '../../ui/Callout.tsx';
import { Form, Select, TextField } from '../../ui/fields.tsx';
import { useAction } from '../../ui/use-action.ts';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { ActionForm, withDefaults } from '../site-maps/index.ts';
import { SCHEDULES, scheduleWords } from './schedule-words.ts';
import { routineStrings } from './strings.ts';
import { PromptFields, WatchFields } from './TaskFields.tsx';

export interface Draft {
  path?: string;
  routine: Routine;
  picked?: Picked;
}

export function RoutineForm({ draft, onDone }: { draft: Draft; onDone(path?: string): void }): ReactNode {
  const strings = useStrings(routineStrings);
  const session = useSession();
  const saving = useAction();
  const [routine, setRoutine] = useState(draft.routine);
  const [isOwn, setOwn] = useState(!SCHEDULES.includes(routine.schedule));
  const { task, schedule, url } = routine;
  const { data: actions = [] } = useHostQuery(WORKSPACE_TOPIC, 'site-maps.actions', url);
  const change = (part: Partial<Routine>): void => setRoutine({ ...routine, ...part });
  const action = task.kind === 'action' && actions.find(({ name }) => name === task.action);
  const save = (given = task): Promise<boolean> =>
    saving.run(async () =>
      onDone(
        await session.request('routines.save', { path: draft.path, routine: { ...routine, task: given } }),
      ),
    );

  const cancel = <Button label={strings.routineCancel} onClick={() => onDone()} />;
  const fields = (
    <>
      <TextField
        label={strings.routineName}
        required
        maxLength={100}
        value={routine.name}
        onChange={(name) => change({ name })}
      />
      <Select
        label={strings.routineSchedule}
        value={isOwn ? '' : schedule}
        values={[...SCHEDULES, '']}
        nameOf={(line) => scheduleWords(line) || strings.routineOther}
        onChange={(line) => void [setOwn(!line), change({ schedule: line || schedule })]}
      />
      {isOwn && (
        <TextField
          label={strings.routineCron}
          value={schedule}
          onChange={(line) => change({ schedule: line })}
        />
      )}
      {isOwn && (
        <p className="muted" role="status">
          {scheduleWords(schedule) || strings.routineNoCron}
        </p>
      )}
      <Problem text={saving.failure?.message} />
    </>
  );
  if (task.kind === 'action')
    return (
      <div className="stack">
        {fields}
        <Select
          label={strings.routineAction}
          value={task.action}
          values={actions.map(({ name }) => name)}
          onChange={(name) => change({ task: { ...task, action: name, arguments: {} } })}
        />
        {action ? (
          <ActionForm
            key={action.name}
            action={withDefaults(action, task.arguments)}
            label={strings.routineSave}
            onRun={(input) => save({ ...task, arguments: input })}
          >
            {cancel}
          </ActionForm>
        ) : (
          <div className="actions">{cancel}</div>
        )}
      </div>
    );
  return (
    <Form className="stack" onSubmit={() => save()}>
      {task.kind === 'watch' ? (
        <WatchFields task={task} picked={draft.picked} onChange={(next) => change({ task: next })} />
      ) : (
        <PromptFields task={task} onChange={(next) => change({ task: next })} />
      )}
      {fields}
      <div className="actions">
        <Button primary type="submit" label={strings.routineSave} disabled={saving.busy} />
        {cancel}
      </div>
    </Form>
  );
}
