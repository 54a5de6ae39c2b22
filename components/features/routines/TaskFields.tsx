import type { ReactNode } from 'react';
import type { Task } from '../../../lib/features/routines/routine.ts';
import type { Picked } from '../../../lib/features/teach/index.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Select, TextArea, TextField } from '../../ui/fields.tsx';
import { useHostQuery } from '../../view/use-host-query.ts';
import { routineStrings } from './strings.ts';

interface Props<Kind> {
  task: Task<Kind>;
  onChange(task: Task<Kind>): void;
}

export function WatchFields({ task, picked, onChange }: Props<'watch'> & { picked?: Picked }): ReactNode {
  const strings = useStrings(routineStrings);
  const { below, above, ...plain } = task;
  const tell = below !== undefined ? 'below' : above !== undefined ? 'above' : 'change';
  const { list, spot, text = '' } = picked ?? {};
  return (
    <>
      {spot && (
        <Select
          label={strings.routineWhat}
          value={task.list ? 'list' : 'text'}
          values={list ? (['text', 'list'] as const) : (['text'] as const)}
          nameOf={(what) =>
            fill(strings[`routineWhat_${what}`], { text: text.slice(0, 60), count: list?.count ?? 0 })
          }
          onChange={(what) =>
            onChange({
              ...task,
              spot: (what === 'list' && list?.spot) || spot,
              list: what === 'list' || undefined,
            })
          }
        />
      )}
      <Select
        label={strings.routineTell}
        value={tell}
        values={['change', 'below', 'above'] as const}
        nameOf={(when) => strings[`routineTell_${when}`]}
        onChange={(when) => onChange(when === 'change' ? plain : { ...plain, [when]: below ?? above ?? 0 })}
      />
      {tell !== 'change' && (
        <TextField
          label={strings.routineValue}
          type="number"
          step="any"
          required
          defaultValue={task[tell]}
          onChange={(value) => onChange({ ...plain, [tell]: Number(value) })}
        />
      )}
    </>
  );
}

export function PromptFields({ task, onChange }: Props<'prompt'>): ReactNode {
  const strings = useStrings(routineStrings);
  const { data: saved = [] } = useHostQuery('prompts', 'prompts.list', undefined);
  return (
    <>
      {saved.length > 0 && (
        <Select
          label={strings.routineSaved}
          value={saved.findIndex(({ text }) => text === task.text)}
          values={[-1, ...saved.keys()]}
          nameOf={(at) => saved[at]?.name ?? ''}
          onChange={(at) => onChange({ ...task, text: saved[at]?.text ?? '' })}
        />
      )}
      <TextArea
        label={strings.routinePrompt}
        rows={3}
        required
        value={task.text}
        onChange={(text) => onChange({ ...task, text })}
      />
    </>
  );
}
