import * as z from 'zod/mini';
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
  /** What the page calls its field or column. */
  label?: string;
}

export function targetIn(gesture: Gesture): Target | undefined {
  return 'target' in gesture ? gesture.target : undefined;
}

/** What a step's `parameter` would replace, if it can have one. */
export function valueIn(gesture: Gesture): string | undefined {
  if ('value' in gesture) return gesture.value;
  return gesture.kind === 'click' && !gesture.target.row ? gesture.target.name : undefined;
}

/** In order of first use. Steps that give the same name share one. */
export function parametersOf(steps: LessonStep[]): Parameter[] {
  const all = steps.flatMap(({ gesture, parameter, rowParameter }) => [
    {
      name: rowParameter,
      example: targetIn(gesture)?.row?.text,
      options: [],
      label: targetIn(gesture)?.row?.column,
    },
    {
      name: parameter,
      example: valueIn(gesture),
      options: gesture.kind === 'choose' ? gesture.options : [],
      label: 'value' in gesture ? gesture.target.name : undefined,
    },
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

export function neighboursOf(step: LessonStep, steps: LessonStep[]): Neighbour[] {
  const { gesture, anywhere, parameter: own } = step;
  if (anywhere || (gesture.kind === 'click' && own !== undefined)) return [];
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
