import { dig, listOf, stringsIn, textOf } from '../../../base/json.ts';
import { checkExpression } from '../expression/evaluate.ts';
import { bareSource, slotSource } from '../expression/slots.ts';
import type { Findings } from './findings.ts';
import { parseMap } from './parse.ts';
import { declaredPath } from './paths.ts';
import type { SiteMap } from './site-map.ts';

/** Loads a map, and also looks for the faults that loading leaves until an action runs. */
export function checkMap(
  raw: unknown,
  path: string,
  exists: (path: string) => boolean,
  findings: Findings,
): SiteMap | undefined {
  const map = parseMap(raw, findings);
  if (!map) return undefined;
  const names = new Set<unknown>();
  for (const [i, tool] of listOf(dig(raw, 'tools')).entries()) {
    const name = textOf(dig(tool, 'name'));
    if (name && names.has(name))
      findings.at('tools', i, 'name').error('site_action_ambiguous', `Another action is named "${name}".`);
    names.add(name);
    const workflow = { steps: dig(tool, 'workflow', 'steps'), output: dig(tool, 'workflow', 'output') };
    for (const [text, place] of stringsIn(workflow, ['tools', i, 'workflow'])) {
      findings.at(...place).catch(() => checkSlot(text));
    }
  }
  for (const [i, projection] of listOf(dig(raw, 'state_projections')).entries()) {
    checkProjection(projection, map, findings.at('state_projections', i));
  }
  for (const [i, file] of listOf(dig(raw, 'x_actions', 'files')).entries()) {
    const declared = textOf(dig(file, 'path'));
    const here = findings.at('x_actions', 'files', i, 'path');
    here.catch(() => {
      if (declared !== undefined && !exists(declaredPath(path, declared))) {
        here.warn('storage_file_not_found', `There is no file "${declared}".`);
      }
    });
  }
  return map;
}

function checkSlot(text: string): void {
  const source = slotSource(text);
  if (source !== undefined) checkExpression(source);
}

function checkProjection(raw: unknown, map: SiteMap, findings: Findings): void {
  for (const [text, place] of stringsIn(raw)) {
    const [section, action] = place;
    if (place.at(-1) === 'expression') findings.at(...place).catch(() => checkExpression(bareSource(text)));
    if (section !== 'postconditions' || place.at(-1) !== 'expression' || typeof action !== 'string') continue;
    const here = findings.at(section, action);
    const check = map.postconditions.get(action);
    if (map.actions.find(({ name }) => name === action)?.form.kind !== 'workflow') {
      here.warn('unused_postcondition', `This map has no workflow "${action}", so this is never checked.`);
    } else if (typeof check === 'object' && !map.projections.some(({ name }) => name === check.projection)) {
      here.error('invalid_state_postcondition', `This map has no valid projection "${check.projection}".`);
    }
  }
}
