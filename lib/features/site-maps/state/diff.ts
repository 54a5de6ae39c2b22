import { dig, isObject, type JsonObject } from '../../../base/json.ts';

/** An operation of JSON Patch (RFC 6902). */
export type Patch = { op: 'add' | 'replace'; path: string; value: unknown } | { op: 'remove'; path: string };

/** The patches that, applied in order, turn `before` into `after`. Arrays are compared by position. */
export function diffJson(before: unknown, after: unknown, path = ''): Patch[] {
  const comparable = (Array.isArray(before) && Array.isArray(after)) || (isObject(before) && isObject(after));
  if (!comparable) return before === after ? [] : [{ op: 'replace', path, value: after }];
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const at = (key: string): string => `${path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
  // From the end, so that removing an item does not move the next one to go.
  const removed = [...old.keys()].filter((key) => !now.has(key)).reverse();
  return [
    ...[...now].flatMap(([key, value]): Patch[] =>
      old.has(key) ? diffJson(old.get(key), value, at(key)) : [{ op: 'add', path: at(key), value }],
    ),
    ...removed.map((key): Patch => ({ op: 'remove', path: at(key) })),
  ];
}

export function semanticDelta(patch: Patch): JsonObject {
  const { path } = patch;
  if (patch.op === 'remove') return { type: 'entity_removed', path, patch };
  const names = path.split('/').map((name) => name.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (patch.op === 'replace')
    return { type: 'field_replaced', path, patch, field: names.at(-1), value: patch.value };
  const kind = names.findLast((name) => !/^\d*$/.test(name))?.replace(/(?<!s)s$/, '') ?? 'item';
  const title = dig(patch.value, 'title') ?? dig(patch.value, 'name');
  return { type: 'entity_added', path, patch, entity: { kind, title } };
}
