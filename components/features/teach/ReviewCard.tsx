import { Pencil, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { parseJson } from '../../../lib/base/json.ts';
import { provesNothing } from '../../../lib/features/teach/lesson/check.ts';
import { withStep } from '../../../lib/features/teach/lesson/edit.ts';
import { inputSchemaOf } from '../../../lib/features/teach/lesson/input-schema.ts';
import {
  type Check,
  type Lesson,
  parametersOf,
  targetIn,
} from '../../../lib/features/teach/lesson/lesson.ts';
import { firstSendingStep } from '../../../lib/features/teach/lesson/sending.ts';
import type { Skipped } from '../../../lib/features/teach/recorder/protocol.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip, IconButton } from '../../ui/buttons.tsx';
import { Checkbox, Select } from '../../ui/fields.tsx';
import { useSession } from '../../view/session-context.ts';
import { ActionForm, useSiteActions, withDefaults } from '../site-maps/index.ts';
import { Card } from './Card.tsx';
import { LessonField } from './LessonField.tsx';
import { NotRecorded } from './RecordingCard.tsx';
import { isEditable, StepEditor } from './StepEditor.tsx';
import { teachStrings } from './strings.ts';
import { stepWords } from './words.ts';

const CHECKS: Check['kind'][] = ['shows', 'hides', 'address'];

interface LessonProps {
  lesson: Lesson;
  onChange(lesson: Lesson): void;
}

function Steps({ lesson, onChange }: LessonProps): ReactNode {
  const strings = useStrings(teachStrings);
  const [editing, setEditing] = useState<string>();
  const taken = parametersOf(lesson.steps).map(({ name }) => name);
  return (
    <ol className="teach-steps" aria-label={strings.teachSteps}>
      {lesson.steps.map((step, at) => (
        <li key={step.id}>
          <div className="teach-line">
            <span>{stepWords(step, lesson.steps, strings)}</span>
            {isEditable(step) && (
              <IconButton
                icon={Pencil}
                label={fill(strings.teachEditStep, { number: at + 1 })}
                aria-expanded={editing === step.id}
                onClick={() => setEditing(editing === step.id ? undefined : step.id)}
              />
            )}
            <IconButton
              icon={X}
              label={fill(strings.teachRemoveStep, { number: at + 1 })}
              onClick={() => onChange({ ...lesson, steps: lesson.steps.toSpliced(at, 1) })}
            />
          </div>
          {targetIn(step.gesture)?.told_by?.length === 0 && (
            <p className="callout warning">{strings.teachIndistinct}</p>
          )}
          {editing === step.id && (
            <StepEditor
              step={step}
              taken={taken}
              onChange={(changed) => onChange(withStep(lesson, changed))}
            />
          )}
        </li>
      ))}
    </ol>
  );
}

function CheckFields({ lesson, onChange }: LessonProps): ReactNode {
  const strings = useStrings(teachStrings);
  const { check } = lesson;
  return (
    <div className="field">
      <Select
        label={<span className="muted">{strings.teachCheck}</span>}
        value={check.kind}
        values={CHECKS}
        nameOf={(kind) => strings[`teachCheck_${kind}`]}
        onChange={(kind) => onChange({ ...lesson, check: { ...check, kind } })}
      />
      <input
        aria-label={strings.teachCheckText}
        dir="auto"
        value={check.text}
        onChange={({ target }) => onChange({ ...lesson, check: { ...check, text: target.value } })}
      />
      {provesNothing(lesson) && <p className="callout warning">{strings.teachWeakCheck}</p>}
    </div>
  );
}

/** The form that the action will have, filled with what was used in the demonstration. */
function Trial({
  lesson: { name, description, steps },
  onSent,
}: {
  lesson: Lesson;
  onSent(): void;
}): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const parameters = parametersOf(steps);
  const examples = parameters.map(({ name: field, kind, example }) => [
    field,
    kind === 'number' || kind === 'yes-no' ? parseJson(example) : example,
  ]);
  const [send, setSend] = useState(false);
  return (
    <>
      {firstSendingStep(steps) >= 0 && (
        <Checkbox label={strings.teachTrySend} checked={send} onChange={setSend} />
      )}
      <ActionForm
        action={withDefaults(
          { name, description, input_schema: inputSchemaOf(parameters) },
          Object.fromEntries(examples),
        )}
        onRun={async (input) => {
          const call = { name: 'teach.try', arguments: { arguments: input, send } };
          const sent = await session.command('chat.send', {
            text: fill(strings.teachTryMessage, { name }),
            call,
          });
          if (sent) onSent();
          return sent;
        }}
      />
    </>
  );
}

export function ReviewCard({ initial, skipped }: { initial: Lesson; skipped?: Skipped[] }): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const [lesson, setLesson] = useState(initial);
  const [trying, setTrying] = useState(false);
  const replaces = useSiteActions().data?.some(({ name }) => name === lesson.name);

  // The view that is typed in runs ahead of the cards. Any other follows it, or would save an old lesson.
  useEffect(() => {
    if (!document.hasFocus()) setLesson(initial);
  }, [initial]);

  function change(changed: Lesson): void {
    setLesson(changed);
    void session.command('teach.edit', changed);
  }

  const buttons = (
    <>
      <Chip primary label={strings.teachSave} onClick={() => session.command('teach.save', lesson)} />
      <Chip label={trying ? strings.teachSteps : strings.teachTry} onClick={() => setTrying(!trying)} />
    </>
  );
  return (
    <Card part="review" title={strings.teachReview} buttons={buttons}>
      {trying ? (
        <Trial lesson={lesson} onSent={() => setTrying(false)} />
      ) : (
        <>
          <LessonField
            label={strings.teachName}
            value={lesson.name}
            onChange={(name) => change({ ...lesson, name: name.replace(/\s/g, '_') })}
          />
          {replaces && <p className="callout warning">{strings.teachReplaces}</p>}
          <NotRecorded skipped={skipped} />
          <Steps lesson={lesson} onChange={change} />
          <CheckFields lesson={lesson} onChange={change} />
          <LessonField
            label={strings.teachDescription}
            value={lesson.description}
            onChange={(description) => change({ ...lesson, description })}
          />
        </>
      )}
    </Card>
  );
}
