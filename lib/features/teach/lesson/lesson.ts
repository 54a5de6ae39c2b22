import * as z from 'zod/mini';
import { escapeRegExp } from '../../../base/escape-regexp.ts';
import type { Target } from '../../../page/locate/target.ts';
import { type Gesture, gestureSchema } from '../recorder/protocol.ts';

/** A click is two steps of a workflow, which may have 200. */
export const MAX_STEPS = 100;

const lessonStepSchema = z.object({
  id: z.string(),
  gesture: gestureSchema,
  /** The parameter that replaces what was typed or chosen, or the name of what was clicked. */
  parameter: z.optional(z.string()),
  /** The parameter that replaces the text of the target's row. */
  rowParameter: z.optional(z.string()),
  /** The parameter that replaces what was answered to the page's prompt. */
  answerParameter: z.optional(z.string()),
  /** With no value for its parameter, the step is left out. */
  optional: z.optional(z.boolean()),
  /** The user has said that the texts beside the target do not matter. */
  anywhere: z.optional(z.boolean()),
  /** It led to a page load. */
  loads: z.optional(z.boolean()),
});

const checkSchema = z.object({
  kind: z.enum(['shows', 'hides', 'address']),
  /** A parameter is written as `{name}`. */
  text: z.string(),
});

export const lessonStepsSchema = z.array(lessonStepSchema).check(z.maxLength(MAX_STEPS));

/** A demonstration as the user reviews it, before it becomes an action. */
export const lessonSchema = z.object({
  name: z.string(),
  description: z.string().check(z.maxLength(2000)),
  steps: lessonStepsSchema,
  check: checkSchema,
});

export type LessonStep = z.infer<typeof lessonStepSchema>;
export type Check = z.infer<typeof checkSchema>;
export type Lesson = z.infer<typeof lessonSchema>;

export interface Parameter {
  name: string;
  /** What it was in the demonstration. */
  example: string;
  options: string[];
  kind?: 'date' | 'number' | 'file' | 'yes-no';
  optional?: boolean;
  /** What the page calls its field or column. */
  label?: string;
}

export function targetIn(gesture: Gesture): Target | undefined {
  return 'target' in gesture ? gesture.target : undefined;
}

/** What a step's `parameter` would replace, if it can have one. */
export function valueIn(gesture: Gesture): string | undefined {
  if ('value' in gesture) return gesture.value;
  if (isTick(gesture)) return String(gesture.checked);
  return gesture.kind === 'click' && !gesture.target.row ? gesture.target.name : undefined;
}

export function isTick(
  gesture: Gesture,
): gesture is Extract<Gesture, { kind: 'click' }> & { checked: boolean } {
  return gesture.kind === 'click' && gesture.checked !== undefined;
}

export const answerIn = (gesture: Gesture): string | undefined =>
  'dialog' in gesture ? gesture.dialog?.text : undefined;

function kindOf(gesture: Gesture): Parameter['kind'] {
  if (isTick(gesture)) return 'yes-no';
  return 'as' in gesture && gesture.as !== 'option' ? gesture.as : undefined;
}

/** In order of first use. Steps that give the same name share one. */
export function parametersOf(steps: LessonStep[]): Parameter[] {
  const all = steps.flatMap(({ gesture, parameter, rowParameter, answerParameter, optional }) => [
    {
      name: rowParameter,
      example: targetIn(gesture)?.row?.text,
      options: [],
      label: targetIn(gesture)?.row?.column,
    },
    {
      name: parameter,
      example: valueIn(gesture),
      options: ('options' in gesture && gesture.options) || [],
      kind: kindOf(gesture),
      optional,
      label:
        'spot' in gesture && gesture.spot
          ? gesture.spot.traits.label
          : 'value' in gesture || isTick(gesture)
            ? gesture.target.name
            : undefined,
    },
    { name: answerParameter, example: answerIn(gesture), options: [] },
  ]);
  return all.flatMap(({ name, example, ...rest }, at) =>
    name === undefined || example === undefined || all.findIndex((one) => one.name === name) < at
      ? []
      : { name, example, ...rest },
  );
}

/** A text that a step's target must stand beside. */
export interface Neighbour {
  text: string;
  /** The parameter of an earlier step whose value it showed, in whole or as a part. */
  parameter?: string;
  whole: boolean;
}

/** Shorter values turn up inside other words by chance. */
const MIN_MENTION_CHARS = 3;

/** The parameters whose values are whole words of a text, as "Fax" is in "Draft of Fax". */
export const mentionedIn = (text: string, parameters: Parameter[]): Parameter[] =>
  parameters.filter(
    ({ example, kind }) =>
      !kind &&
      example.length > 1 &&
      new RegExp(`(?<![\\p{L}\\d])${escapeRegExp(example)}(?![\\p{L}\\d])`, 'u').test(text),
  );

/** Those that name a row. */
export const rowParametersOf = (steps: LessonStep[]): Parameter[] =>
  parametersOf(steps).filter(({ name }) => steps.some(({ rowParameter }) => rowParameter === name));

export function neighboursOf(step: LessonStep, steps: LessonStep[]): Neighbour[] {
  const { gesture, anywhere, parameter: own } = step;
  if (anywhere || (gesture.kind === 'click' && own !== undefined && !isTick(gesture))) return [];
  const earlier = parametersOf(steps.slice(0, steps.indexOf(step)));
  const folded = (text: string): string => text.trim().toLowerCase();
  return (targetIn(gesture)?.beside ?? []).map((text) => {
    const equal = earlier.find(({ example }) => folded(example) === folded(text));
    const part = earlier.find(
      ({ example }) => folded(example).length >= MIN_MENTION_CHARS && folded(text).includes(folded(example)),
    );
    return { text, parameter: (equal ?? part)?.name, whole: Boolean(equal) || !part };
  });
}

export function withLoadAtEnd(steps: LessonStep[]): LessonStep[] {
  const last = steps.at(-1);
  return last ? steps.with(-1, { ...last, loads: true }) : steps;
}

/** Words as a name for a parameter, a step or an action. Empty if they have no Latin letters. */
export function slug(words = '', most = 3): string {
  const plain = words
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2');
  return (plain.toLowerCase().match(/[a-z][a-z0-9]*/g) ?? []).slice(0, most).join('_');
}

export function unusedName(wanted: string, taken: Iterable<string>): string {
  const names = new Set(taken);
  let name = wanted;
  for (let count = 2; names.has(name); count++) name = `${wanted}_${count}`;
  return name;
}
