import { sleep } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import { dig, listOf, parseJson, textOf } from '../../../base/json.ts';
import type { Tab } from '../../../base/tabs.ts';
import { FrameError } from '../../../tools/frame-error.ts';
import type { Run } from '../../../tools/tool.ts';
import { mapFields, pointIn } from '../primitives/coordinates.ts';
import { REF } from '../primitives/definition.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Driver } from './driver.ts';
import { look } from './look.ts';

// A name in place of a ref lets a model call for steps on what an earlier step has yet to show.

const TRIES = 4;
const RETRY_MS = 400;
const MAX_LISTED = 10;
const LINE = /^ *(?:\[(\S+)\] )?([a-z ]*?) ?("(?:[^"\\]|\\.)*"|$|(?==| \w+$))/;
const FIELD = /^(?:textbox|searchbox|combobox|listbox|spinbutton|slider|checkbox|switch|radio|radiogroup)$/;
const CONTAINER = /^(?:scrollable.*|(?:alert)?dialog|form|search|navigation|menu|row|heading|text|)$/;

interface Line {
  ref?: string;
  role: string;
  name: string;
  text: string;
}

const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^[ *]+|[ :*…]+$/g, '');

function parse(text: string): Line {
  const [, ref, role = '', name = ''] = LINE.exec(text) ?? [];
  return {
    ref,
    role: name ? role : (role.split(' ')[0] ?? ''),
    name: plain(String(parseJson(name) ?? '')),
    text: text.trim(),
  };
}

/** The lines that answer to `Save` or `button "Save"`. A control comes before a mere text of that name. */
export function linesNamed(outline: string, wanted: string, takesValue: boolean): Line[] {
  const lines = outline.split('\n').map(parse);
  const [, role, quoted] = /^([a-z]+) "(.*)"$/.exec(wanted) ?? [];
  const name = plain(quoted ?? wanted);
  const alike = lines.filter((line) => line.name === name && (!role || line.role === role));
  const exact = alike.filter(({ text }) => text.includes(JSON.stringify(quoted ?? wanted)));
  const named = !takesValue && exact.some(({ role }) => !CONTAINER.test(role)) ? exact : alike;
  const isField = (line: Line | undefined): line is Line =>
    FIELD.test(line?.role ?? '') || /" file\b/.test(line?.text ?? '');
  // A label that is not tied to its field stands just before it.
  const labelled = named.map((line) => lines[lines.indexOf(line) + 1]).filter(isField);
  const choices = takesValue
    ? [named.filter(isField), labelled, named]
    : [named.filter((line) => !CONTAINER.test(line.role)), named];
  return choices.map((found) => found.filter(({ ref }) => ref)).find((found) => found.length) ?? [];
}

const isName = (ref: unknown): ref is string => typeof ref === 'string' && ref !== '' && !REF.test(ref);

async function ambiguous(
  name: string,
  lines: Line[],
  frameOrigins: string[],
  tab: Tab,
  run: Run,
): Promise<Error> {
  const listed = lines.slice(0, MAX_LISTED).map(({ text }) => text.slice(0, 100).toWellFormed());
  // The lines would tell of a page that may not be read yet.
  const which = (await run.readsFreely(tab)) ? `:\n${listed.join('\n')}` : '.';
  const Failure = frameOrigins.length ? FrameError : SidelongError;
  return new Failure(
    'target_ambiguous',
    `${lines.length} elements have the name "${name}". Give the ref of one${which}`,
  );
}

/** A text for an end of a drag is a CSS selector, unless it is the name of one element. */
async function withDragEnds(driver: Driver, tab: Tab, run: Run, args: Value): Promise<Value> {
  const texts = ['from', 'to'].map((end) => textOf(dig(args[end], 'selector')));
  if (run.isStep || !texts.some(Boolean)) return args;
  const { wide, frameOrigins } = await look(driver, tab, run);
  const endAt = async (text: string | undefined): Promise<Value | undefined> => {
    const lines = text ? linesNamed(wide, text, false) : [];
    if (text && lines.length > 1) throw await ambiguous(text, lines, frameOrigins, tab, run);
    return lines[0] && { ref: lines[0].ref };
  };
  const [from = args.from, to = args.to] = await Promise.all(texts.map(endAt));
  return { ...args, from, to };
}

/** The arguments with a ref for each name, which must be that of one element. */
export async function withRefs(
  driver: Driver,
  tab: Tab,
  run: Run,
  args: Value,
  takesValue: boolean,
): Promise<Value> {
  if (args.from) return withDragEnds(driver, tab, run, args);
  const point = pointIn(String(args.ref));
  if (point) return { ...args, ...point, ref: undefined };
  const names = [args, ...listOf(args.fields)].map((each) => Reflect.get(Object(each), 'ref')).filter(isName);
  if (!names.length) return args;
  for (let tries = 1; ; tries++) {
    const { wide, frameOrigins } = await look(driver, tab, run);
    const found = new Map(names.map((name) => [name, linesNamed(wide, name, takesValue)]));
    const [name, lines] = [...found].find(([, each]) => each.length !== 1) ?? [];
    if (!lines)
      return Object(
        mapFields(args, (key, value) =>
          key === 'ref' && isName(value) ? found.get(value)?.[0]?.ref : value,
        ),
      );
    if (lines.length) throw await ambiguous(String(name), lines, frameOrigins, tab, run);
    if (tries < TRIES) await sleep(RETRY_MS, run.signal);
    else if (name === args.ref && !takesValue)
      return { ...args, ref: undefined, locator: { text_equals: name } };
    else throw new SidelongError('target_not_found', `Nothing on the page has the name "${name}".`);
  }
}
