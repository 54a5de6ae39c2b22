import { SidelongError } from '../../../base/failure.ts';
import { dig, isObject, type JsonObject, type JsonPath, listOf, textOf } from '../../../base/json.ts';
import type { Target } from '../../../page/locate/target.ts';
import type { List } from '../recorder/protocol.ts';
import { unusedName } from './lesson.ts';
import { listTemplate, plainLocator, type Slots, targetTemplate } from './templates.ts';

/** A new value for a place in an action. */
type Edit = [JsonPath, unknown];

const parameterIn = (text: unknown): string | undefined => textOf(text)?.match(/^\{% input\..*/)?.[0];

/** A parameter stays a parameter, and a step that was free of its surroundings stays so. */
function slotsOf(template: JsonObject, found: Target): Slots {
  const row = parameterIn(dig(template, 'row', 'text'));
  if (row && !found.row)
    throw new SidelongError(
      'invalid_input',
      'This step works on a row of a list, and that element is in none.',
    );
  if (found.told_by?.length === 0)
    throw new SidelongError('target_ambiguous', 'Nothing tells that element from others like it.');
  const given = (texts: unknown): string[] => listOf(texts).flatMap((text) => parameterIn(text) ?? []);
  const [beside, mentions] = [given(template.beside), given(template.mentions)];
  const wasFixed = !beside.length && !mentions.length && (template.beside || template.row);
  return { name: parameterIn(template.name), row, surroundings: wasFixed ? undefined : { beside, mentions } };
}

/** The target that `owner` has, and the plain locator of each step that shares it. */
export function targetEdits(action: unknown, owner: string, template: JsonObject, found: Target): Edit[] {
  const slots = slotsOf(template, found);
  const locators = listOf(dig(action, 'workflow', 'steps')).flatMap((step, at): Edit[] => {
    const id = String(dig(step, 'id'));
    const key = ['locator', 'target'].find((each) => isObject(dig(step, 'args', each)));
    const shares = id === owner || dig(action, 'x_actions', 'targets', id) === owner;
    return key && shares ? [[['workflow', 'steps', at, 'args', key], plainLocator(found, slots)]] : [];
  });
  return [[['x_actions', 'targets', owner], targetTemplate(found, slots)], ...locators];
}

/** The list's fields as the page has them now. One that still has its column, selector or link keeps its name. */
export function listEdits(action: unknown, stepId: string, list: List): Edit[] {
  const steps = listOf(dig(action, 'workflow', 'steps'));
  const at = steps.findIndex((step) => dig(step, 'id') === stepId);
  const place = ['x_actions', 'lists', stepId, 'shape'];
  const before = listOf(dig(steps[at], 'args', 'fields'));
  const earlierName = ({
    selector,
    attribute,
    place: { column },
  }: List['fields'][number]): string | undefined => {
    const same = before.find((old) =>
      column
        ? dig(action, ...place, 'fields', String(dig(old, 'name')), 'column') === column
        : dig(old, 'selector') === selector && dig(old, 'attribute') === attribute,
    );
    return textOf(dig(same, 'name'));
  };
  const taken = list.fields.flatMap((field) => earlierName(field) ?? []);
  const fields = list.fields.map((field) => {
    const name = earlierName(field) ?? unusedName(field.name, taken);
    taken.push(name);
    return { ...field, name };
  });
  const { args, shape } = listTemplate({ ...list, fields });
  return [
    [['workflow', 'steps', at, 'args'], args],
    [place, shape],
  ];
}
