import { dig, isObject, listOf, nestsDeeperThan, stringsIn, textOf } from '../../../base/json.ts';
import { MAX_NESTING } from './file-text.ts';
import type { Findings } from './findings.ts';
import { parseAction } from './parse-action.ts';
import { declaredFileSchema, postconditionSchema, projectionSchema } from './schema.ts';
import type { DeclaredPostcondition, SiteMap } from './site-map.ts';

/** Loads all that is sound in a map and records the rest. Undefined if the value is no map at all. */
export function parseMap(raw: unknown, findings: Findings): SiteMap | undefined {
  const tools = dig(raw, 'tools');
  if (dig(raw, 'protocol') !== 'actions.json')
    findings.at('protocol').error('invalid_map', 'Expected "actions.json".');
  else if (!Array.isArray(tools)) findings.at('tools').error('invalid_map', 'Expected an array of actions.');
  else if (nestsDeeperThan(raw, MAX_NESTING)) {
    findings.error('invalid_map', `It nests deeper than the limit of ${MAX_NESTING} levels.`);
  } else {
    const projections = listOf(dig(raw, 'state_projections'));
    return {
      guidance: guidanceOf(dig(raw, 'prompt')),
      actions: tools.flatMap((tool, i) => parseAction(tool, findings.at('tools', i)) ?? []),
      projections: projections.flatMap(
        (one, i) =>
          findings.at('state_projections', i).parse(projectionSchema, one, 'invalid_state_projection') ?? [],
      ),
      postconditions: new Map(
        projections.flatMap((one, i) => postconditionsOf(one, findings.at('state_projections', i))),
      ),
      files: listOf(dig(raw, 'x_actions', 'files')).flatMap(
        (file, i) =>
          findings.at('x_actions', 'files', i).parse(declaredFileSchema, file, 'invalid_file') ?? [],
      ),
      blockedPrimitives: listOf(dig(raw, 'requires', 'primitive_dictionary', 'blocked_primitives')).flatMap(
        (entry) => textOf(entry) ?? textOf(dig(entry, 'name')) ?? [],
      ),
    };
  }
  return undefined;
}

function guidanceOf(prompt: unknown): string {
  if (!isObject(prompt)) return Array.from(stringsIn(prompt), ([text]) => text).join('\n');
  return Object.entries(prompt)
    .filter(([, part]) => !isObject(part))
    .map(([key, part]) => `${key}: ${guidanceOf(part)}`)
    .join('\n');
}

function postconditionsOf(projection: unknown, findings: Findings): [string, DeclaredPostcondition][] {
  const declared = dig(projection, 'postconditions');
  const holder = textOf(dig(projection, 'name')) ?? '';
  // Some maps put prose here, for the whole field or for one action.
  const entries = Object.entries<unknown>(isObject(declared) ? declared : {}).filter(([, raw]) =>
    isObject(raw),
  );
  return entries.map(([action, raw]) => {
    const check = findings
      .at('postconditions', action)
      .parse(postconditionSchema, raw, 'invalid_state_postcondition');
    return [action, check ? { ...check, projection: check.projection ?? holder } : 'invalid'];
  });
}
