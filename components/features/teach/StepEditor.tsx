import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  answerIn,
  type LessonStep,
  targetIn,
  unusedName,
  valueIn,
} from '../../../lib/features/teach/lesson/lesson.ts';
import type { List } from '../../../lib/features/teach/recorder/protocol.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { LessonField } from './LessonField.tsx';
import { teachStrings } from './strings.ts';

interface AskedProps {
  question: string;
  label: string;
  name: string | undefined;
  suggested: string;
  taken: string[];
  onChange(name: string | undefined): void;
}

/** Whether something is a parameter, and under which name. */
function Asked({ question, label, name, suggested, taken, onChange }: AskedProps): ReactNode {
  // Two steps that take one name share the parameter, which a name typed on the way to another must not bring about.
  const [held, hold] = useState<string>();

  function rename(typed: string): void {
    const clashes = typed !== name && taken.includes(typed);
    hold(clashes ? typed : undefined);
    if (!clashes) onChange(typed);
  }

  function settle(): void {
    if (held !== undefined) onChange(held);
    hold(undefined);
  }

  return (
    <>
      <Checkbox
        label={question}
        checked={name !== undefined}
        onChange={(on) => onChange(on ? suggested : undefined)}
      />
      {name !== undefined && (
        <LessonField label={label} value={held ?? name} onChange={rename} onBlur={settle} />
      )}
    </>
  );
}

function Columns({ list, onChange }: { list: List; onChange(list: List): void }): ReactNode {
  const strings = useStrings(teachStrings);
  const { fields } = list;
  return fields.map((field, at) => (
    <div className="teach-line" key={`${field.selector} ${field.attribute}`}>
      <LessonField
        label={fill(strings.teachField, { sample: field.sample })}
        value={field.name}
        onChange={(name) => onChange({ ...list, fields: fields.with(at, { ...field, name }) })}
      />
      <IconButton
        icon={X}
        label={fill(strings.teachRemoveField, { name: field.name })}
        onClick={() => onChange({ ...list, fields: fields.toSpliced(at, 1) })}
      />
    </div>
  ));
}

export function isEditable({ gesture }: LessonStep): boolean {
  const { row, beside } = targetIn(gesture) ?? {};
  return (
    gesture.kind === 'collect' ||
    gesture.kind === 'read' ||
    answerIn(gesture) !== undefined ||
    valueIn(gesture) !== undefined ||
    (gesture.kind !== 'pause' && Boolean(row ?? beside))
  );
}

/** `taken` are the names of the lesson's parameters. */
export function StepEditor({
  step,
  taken,
  onChange,
}: {
  step: LessonStep;
  taken: string[];
  onChange(step: LessonStep): void;
}): ReactNode {
  const strings = useStrings(teachStrings);
  const { gesture } = step;
  return (
    <div className="stack tight teach-editor">
      {gesture.kind === 'collect' && (
        <Columns
          list={gesture.list}
          onChange={(list) => onChange({ ...step, gesture: { ...gesture, list } })}
        />
      )}
      {valueIn(gesture) !== undefined && (
        <Asked
          question={strings.teachAskValue}
          label={strings.teachParameter}
          name={step.parameter}
          suggested={unusedName('text', taken)}
          taken={taken}
          onChange={(parameter) => onChange({ ...step, parameter })}
        />
      )}
      {step.parameter !== undefined && (
        <Checkbox
          label={strings.teachOptional}
          checked={Boolean(step.optional)}
          onChange={(optional) => onChange({ ...step, optional })}
        />
      )}
      {gesture.kind === 'read' && (
        <LessonField
          label={strings.teachOutputName}
          value={gesture.name}
          onChange={(name) => onChange({ ...step, gesture: { ...gesture, name } })}
        />
      )}
      {answerIn(gesture) !== undefined && (
        <Checkbox
          label={strings.teachAskAnswer}
          checked={step.answerParameter !== undefined}
          onChange={(on) =>
            onChange({ ...step, answerParameter: on ? unusedName('answer', taken) : undefined })
          }
        />
      )}
      {'value' in gesture && step.parameter === undefined && (
        <LessonField
          label={strings.teachValue}
          value={gesture.value}
          multiline
          onChange={(value) => onChange({ ...step, gesture: { ...gesture, value } })}
        />
      )}
      {targetIn(gesture)?.beside && (
        <Checkbox
          label={strings.teachOnlyBeside}
          checked={!step.anywhere}
          onChange={(on) => onChange({ ...step, anywhere: !on })}
        />
      )}
      {targetIn(gesture)?.row && (
        <Asked
          question={strings.teachAskRow}
          label={strings.teachRowParameter}
          name={step.rowParameter}
          suggested={unusedName('item', taken)}
          taken={taken}
          onChange={(rowParameter) => onChange({ ...step, rowParameter })}
        />
      )}
    </div>
  );
}
