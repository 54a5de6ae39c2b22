import { isTick, type LessonStep, neighboursOf } from '../../../lib/features/teach/lesson/lesson.ts';
import type { Gesture } from '../../../lib/features/teach/recorder/protocol.ts';
import { ROW_SLOT, type Target } from '../../../lib/page/locate/target.ts';
import { fill } from '../../strings/use-strings.ts';
import type { teachStrings } from './strings.ts';

type Strings = typeof teachStrings;

const MAX_QUOTED_CHARS = 80;

function quoted(text: string, parameter?: string): string {
  if (parameter !== undefined) return `{${parameter}}`;
  return `“${text.length > MAX_QUOTED_CHARS ? `${text.slice(0, MAX_QUOTED_CHARS).toWellFormed()}…` : text}”`;
}

export function targetWords(
  target: Target,
  strings: Strings,
  given: { name?: string; row?: string } = {},
): string {
  const { name, near, row } = target;
  const roles: Record<string, string | undefined> = strings;
  const role = roles[`teachRole_${target.role}`] ?? target.role;
  const label = target.column ?? name?.replace(ROW_SLOT, '').trim();
  const what = label
    ? fill(strings.teachNamed, { role, name: quoted(label, given.name) })
    : fill(strings.teachUnnamed, { role });
  if (!row)
    return !label && near && !target.beside
      ? fill(strings.teachNear, { target: what, text: quoted(near) })
      : what;
  const text = quoted(row.text, given.row);
  if (!row.inside) return fill(strings.teachInRow, { target: what, text });
  return target.role === 'generic'
    ? fill(strings.teachRow, { text })
    : fill(strings.teachNamed, { role, name: text });
}

/** A step in plain words, with each parameter as `{name}`. */
export function stepWords(step: LessonStep, steps: LessonStep[], strings: Strings): string {
  const words = withDialog(gestureWords(step, strings), step, strings);
  const texts = neighboursOf(step, steps)
    .map(({ text, parameter }) => quoted(text, parameter))
    .join(', ');
  return texts && step.gesture.kind !== 'pause' ? fill(strings.teachBeside, { step: words, texts }) : words;
}

function withDialog(words: string, { gesture, answerParameter }: LessonStep, strings: Strings): string {
  if (!('dialog' in gesture) || !gesture.dialog) return words;
  const { kind, message, text = '' } = gesture.dialog;
  const template = kind === 'confirm' ? strings.teachStepConfirm : strings.teachStepPrompt;
  return fill(template, { step: words, question: quoted(message), value: quoted(text, answerParameter) });
}

function templateOf(gesture: Gesture, strings: Strings): string {
  if (gesture.kind !== 'click' || gesture.checked === undefined) return strings[`teachStep_${gesture.kind}`];
  return gesture.checked ? strings.teachStepTick : strings.teachStepUntick;
}

function gestureWords({ gesture, parameter, rowParameter }: LessonStep, strings: Strings): string {
  const template = templateOf(gesture, strings);
  if (isTick(gesture) && parameter !== undefined)
    return fill(strings.teachStep_pick, {
      target: targetWords(gesture.target, strings, { row: rowParameter }),
      value: `{${parameter}}`,
    });
  switch (gesture.kind) {
    case 'tab':
      return fill(template, { value: strings[`teachTab_${gesture.to}`] });
    case 'read':
      return fill(template, { target: `{${gesture.name}}`, value: quoted(gesture.sample) });
    case 'drag':
      return fill(template, {
        target: targetWords(gesture.target, strings, { row: rowParameter }),
        value: targetWords(gesture.to, strings),
      });
    case 'pick': {
      // Such a control is called after its value.
      const name = gesture.spot ? gesture.target.near : gesture.target.name;
      const target = { ...gesture.target, name, ...(gesture.as === 'file' && { role: 'textbox' }) };
      return fill(template, {
        value: quoted(gesture.value, parameter),
        target: targetWords(target, strings, { row: rowParameter }),
      });
    }
    case 'open':
      return fill(template, { value: gesture.url.replace(/^https?:\/\//, '') });
    case 'key':
      return fill(template, { value: gesture.key });
    case 'collect': {
      const pages = gesture.next
        ? fill(strings.teachStepPages, { target: targetWords(gesture.next, strings) })
        : '';
      return fill(template, { value: gesture.list.count }) + pages;
    }
    case 'type':
    case 'choose':
      return fill(template, {
        value: quoted(gesture.value, parameter),
        target: targetWords(gesture.target, strings, { row: rowParameter }),
      });
    default:
      return fill(template, {
        target: targetWords(gesture.target, strings, { name: parameter, row: rowParameter }),
      });
  }
}
