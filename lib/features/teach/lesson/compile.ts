import { escapeRegExp } from '../../../base/escape-regexp.ts';
import { SidelongError } from '../../../base/failure.ts';
import { dig, type JsonObject } from '../../../base/json.ts';
import { httpUrl } from '../../../base/url.ts';
import type { Action, Postcondition, Step } from '../../site-maps/index.ts';
import type { Gesture } from '../recorder/protocol.ts';
import type { Additions } from './additions.ts';
import { inputSchemaOf } from './input-schema.ts';
import {
  type Check,
  isTick,
  type Lesson,
  type LessonStep,
  mentionedIn,
  type Neighbour,
  neighboursOf,
  type Parameter,
  parametersOf,
  rowParametersOf,
  slug,
  targetIn,
  unusedName,
} from './lesson.ts';
import {
  inputPath,
  listTemplate,
  literal,
  literalObject,
  plainLocator,
  type Slots,
  slot,
  targetTemplate,
} from './templates.ts';

const MAX_PAGES = 20;
const PAUSE_MS = 30_000;

const POINTER = { click: 'pointer.click', double_click: 'pointer.double_click', hover: 'pointer.move' };

export interface Compiled {
  action: JsonObject & { name: string };
  postcondition: Postcondition;
  /** For each step of the lesson, the id of the workflow's step that does it. */
  ids: string[];
}

function invalid(message: string): SidelongError {
  return new SidelongError('invalid_input', message);
}

/** Goes to a page of the site that the tab is on, unless it is there already. */
function openSteps(id: string, url: string): Step[] {
  const { pathname = '/', search = '', hash = '' } = httpUrl(url) ?? {};
  const path = JSON.stringify(pathname + search + (/^#[/!]./.test(hash) ? hash : ''));
  const now = `steps.before_${id}.output.url`;
  const wanted = `$join($split(${now}, "/", 3), "/") & ${path}`;
  const when = slot(`$replace(${now}, /#([^\\/!].*|[\\/!])?$/, "") != ${wanted}`);
  return [
    { id: `before_${id}`, primitive: 'page.info' },
    { id, primitive: 'browser.navigate', when, args: { url: slot(wanted) } },
  ];
}

/** The path to which an action's first steps go, if they are those of `openSteps`. */
export function startPathOf({ form }: Action): string | undefined {
  const [, step] = form.kind === 'workflow' ? form.workflow.steps : [];
  const url = step?.primitive === 'browser.navigate' && dig(step.args, 'url');
  return /"\/"\) & "(\/[^"\\]*)" %\}$/.exec(String(url))?.[1];
}

function collectStep(
  id: string,
  { list, next }: Extract<Gesture, { kind: 'collect' }>,
  additions: Additions,
): Step {
  const names = list.fields.map(({ name }) => name.trim());
  if (!names.length || names.some((name, at) => !name || names.indexOf(name) < at)) {
    throw invalid('Give each field of the list a name of its own.');
  }
  const { args, shape } = listTemplate(list);
  additions.lists[id] = {
    shape,
    scroll_by: list.scroll_by,
    next: next && targetTemplate({ ...next, beside: undefined }),
    max_pages: next ? MAX_PAGES : 1,
  };
  return { id, primitive: 'browser.extract_elements', args };
}

const wantedTick = (parameter: string, shown: boolean): string =>
  `($exists(${inputPath(parameter)}) ? ${inputPath(parameter)} : ${shown})`;

function surroundingsOf(neighbours: Neighbour[]): Slots['surroundings'] {
  const textOf = ({ text, parameter }: Neighbour): string =>
    parameter ? slot(inputPath(parameter)) : literal(text);
  return {
    beside: neighbours.filter(({ whole }) => whole).map(textOf),
    mentions: neighbours.filter(({ whole }) => !whole).map(textOf),
  };
}

/** A text of the page, whose words follow the parameters that they showed. Undefined if they showed none. */
function following(text: string, parameters: Parameter[]): string | undefined {
  const shown = mentionedIn(text, parameters);
  if (!shown.length) return undefined;
  const values = new RegExp(`(${shown.map(({ example }) => escapeRegExp(example)).join('|')})`);
  const operands = text.split(values).map((piece) => {
    const name = shown.find(({ example }) => example === piece)?.name;
    return name ? inputPath(name) : JSON.stringify(piece);
  });
  return slot(operands.join(' & '));
}

function dialogOf({ gesture, answerParameter }: LessonStep, all: LessonStep[]): JsonObject {
  if (!('dialog' in gesture) || !gesture.dialog) return {};
  const { kind, message, text = '' } = gesture.dialog;
  const answer = answerParameter ? slot(inputPath(answerParameter)) : literal(text);
  return {
    dialog: { kind, message: following(message, parametersOf(all)) ?? literal(message), text: answer },
  };
}

/** A row that is named after an earlier one, such as its draft, follows that one. */
function rowSlotOf(step: LessonStep, all: LessonStep[]): string | undefined {
  if (step.rowParameter) return slot(inputPath(step.rowParameter));
  const earlier = rowParametersOf(all.slice(0, all.indexOf(step)));
  return following(targetIn(step.gesture)?.row?.text ?? '', earlier);
}

/** Leaves the steps out when their optional parameter has no value. */
function ifGiven(steps: Step[], { parameter, optional }: LessonStep): Step[] {
  if (!optional || !parameter) return steps;
  const given = `$exists(${inputPath(parameter)})`;
  return steps.map((step) => ({
    ...step,
    when: slot(typeof step.when === 'string' ? `${given} and ${step.when.slice(3, -3)}` : given),
  }));
}

function stepsOf(id: string, step: LessonStep, all: LessonStep[], additions: Additions): Step[] {
  const { gesture, parameter, loads } = step;
  if (gesture.kind === 'read')
    return [{ id, primitive: 'dom.lines', args: { spot: literalObject(gesture.spot) } }];
  if (gesture.kind === 'tab') {
    additions.tabs[id] = gesture.to;
    return [{ id, primitive: 'page.info' }];
  }
  if (gesture.kind === 'open') return openSteps(id, gesture.url);
  if (gesture.kind === 'collect') return [collectStep(id, gesture, additions)];
  if (loads || all[all.indexOf(step) + 1]?.gesture.kind === 'open') additions.loads[id] = true;
  const given = parameter && slot(inputPath(parameter));
  const slots = {
    name: gesture.kind === 'click' && !isTick(gesture) ? given : undefined,
    row: rowSlotOf(step, all),
    surroundings: surroundingsOf(neighboursOf(step, all)),
  };
  const { target } = gesture;
  const locator = target && plainLocator(target, slots);
  if (gesture.kind === 'pause') {
    additions.pauses[id] = gesture.target.name ?? '';
    return [{ id, primitive: 'locator.wait_for', args: { locator, timeout_ms: PAUSE_MS } }];
  }
  const spot = gesture.kind === 'pick' && gesture.spot && { spot: literalObject(gesture.spot) };
  if (target && !spot) additions.targets[id] = targetTemplate(target, slots);
  switch (gesture.kind) {
    case 'pick': {
      const field = {
        locator: spot || locator,
        value: given ?? literal(gesture.value),
        by_calendar: gesture.as === 'date' || undefined,
      };
      return [{ id, primitive: 'form.fill', args: { fields: [field] } }];
    }
    case 'drag': {
      const [from, to] = [`find_${id}`, `drop_${id}`];
      additions.targets[from] = targetTemplate(gesture.target, slots);
      additions.targets[to] = targetTemplate({ ...gesture.to, beside: undefined });
      delete additions.targets[id];
      const ref = (found: string): JsonObject => ({ ref: slot(`steps.${found}.output.ref`) });
      return [
        { id: to, primitive: 'locator.element_info', args: { locator: plainLocator(gesture.to) } },
        { id: from, primitive: 'locator.element_info', args: { locator } },
        { id, primitive: 'pointer.drag', args: { from: ref(from), to: ref(to) } },
      ];
    }
    case 'type':
      return [
        {
          id,
          primitive: 'text.insert',
          args: { target: locator, text: given ?? literal(gesture.value), mode: 'replace' },
        },
      ];
    case 'choose':
      return [
        {
          id,
          primitive: 'select.choose',
          args: { target: locator, option: given ?? literal(gesture.value) },
        },
      ];
    case 'key':
      return [
        {
          id,
          primitive: 'keyboard.press',
          args: { target: locator, key: gesture.key, default_action: true, ...dialogOf(step, all) },
        },
      ];
    default: {
      const find = `find_${id}`;
      const center = `steps.${find}.output.clickable_center`;
      additions.targets[find] = id;
      // A checkbox that is already as it should be is left alone. A runtime that cannot tell clicks it.
      const checked = isTick(gesture)
        ? parameter
          ? wantedTick(parameter, gesture.checked)
          : gesture.checked
        : undefined;
      const unless = checked !== undefined && {
        when: slot(`$not(steps.${find}.output.checked = ${checked})`),
      };
      return [
        { id: find, primitive: 'locator.element_info', args: { locator } },
        {
          id,
          primitive: POINTER[gesture.kind],
          ...unless,
          args: { x: slot(`${center}.x`), y: slot(`${center}.y`), ...dialogOf(step, all) },
        },
      ];
    }
  }
}

function postconditionOf({ kind, text }: Check, parameters: Parameter[]): Postcondition {
  if (!text.trim()) throw invalid('Say what the page should show, or where the tab should be, afterwards.');
  function operandOf(piece: string): string {
    const wanted = /^\{(\w+)\}$/.exec(piece)?.[1];
    if (wanted === undefined) return JSON.stringify(piece);
    if (parameters.some(({ name }) => name === wanted)) return inputPath(wanted);
    throw invalid(`The check names ${piece}, which is not a parameter. Change its text.`);
  }
  const joined = text
    .split(/(\{\w+\})/)
    .filter(Boolean)
    .map(operandOf)
    .join(' & ');
  const folded = `$lowercase($trim(${joined}))`;
  const [expression, failure_message] = {
    shows: [`$contains(state.text, ${folded})`, `The page does not show “${text}”.`],
    hides: [`$not(${folded} in state.lines)`, `The page still shows “${text}”.`],
    address: [`$contains(state.url, ${joined})`, `The tab is not at ${text}.`],
  }[kind];
  return { verify: { language: 'jsonata', expression: expression ?? '' }, failure_message };
}

/** A lesson as an ordinary action. What was typed into a parameter is left out, since maps get shared. */
export function compile({ name, description, steps, check }: Lesson): Compiled {
  if (!/^[A-Za-z0-9._-]+$/.test(name))
    throw invalid('Name the action with letters, digits, ".", "_" and "-" only.');
  if (!steps.length) throw invalid('The action has no steps.');
  const parameters = parametersOf(steps);
  const wrong = parameters.find(({ name }) => !/^[A-Za-z]\w*$/.test(name));
  if (wrong)
    throw invalid(`"${wrong.name}" cannot name a parameter. Use a letter, then letters, digits or "_".`);
  const input_schema = inputSchemaOf(parameters);
  const additions: Additions = { targets: {}, pauses: {}, lists: {}, loads: {}, tabs: {} };
  const ids: string[] = [];
  const compiled = steps.flatMap((step) => {
    const { kind } = step.gesture;
    const label = step.parameter ?? slug(targetIn(step.gesture)?.name?.replace('{row}', ''), 2);
    const id = unusedName([kind, label].filter(Boolean).join('_'), ids);
    ids.push(id);
    return ifGiven(stepsOf(id, step, steps, additions), step);
  });
  const list = Object.keys(additions.lists).at(-1);
  const reads = steps.flatMap(({ gesture }, at) =>
    gesture.kind === 'read' ? [[gesture.name.trim() || 'result', slot(`steps.${ids[at]}.output.text`)]] : [],
  );
  if (new Set(reads.map(([read]) => read)).size < reads.length)
    throw invalid('Give each result a name of its own.');
  const done = reads.length ? { outputs: Object.fromEntries(reads) } : 'Done.';
  const output = list ? slot(`steps.${list}.output`) : done;
  const used = Object.entries(additions).filter(([, byStep]) => Object.keys(byStep).length);
  return {
    action: {
      name,
      description,
      input_schema,
      workflow: { version: 1, expression_language: 'jsonata', steps: compiled, output },
      x_actions: { taught: true, ...Object.fromEntries(used) },
    },
    postcondition: postconditionOf(check, parameters),
    ids,
  };
}
