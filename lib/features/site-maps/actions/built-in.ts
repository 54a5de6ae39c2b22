import { type JsonObject, textOf } from '../../../base/json.ts';
import type { Action } from '../map/site-map.ts';
import { GUIDANCE_ACTION } from './list.ts';
import { memoryPaths } from './memory-paths.ts';
import { recall } from './recall.ts';
import type { SiteSource } from './site-source.ts';

/** Site context that Sidelong serves beside a map's own actions. A map's action of the same name wins. */
export interface BuiltIn {
  action: Action;
  run(input: JsonObject, maxBytes: number): Promise<unknown>;
}

function action(name: string, description: string, properties: JsonObject): Action {
  const inputSchema = { type: 'object', properties, additionalProperties: false };
  return { name, description, inputSchema, extensions: {}, form: { kind: 'static', output: null } };
}

export function guidanceAction(guidance: string): BuiltIn {
  return {
    action: action(GUIDANCE_ACTION, "The map's guidance for this site, in full.", {
      offset: { type: 'integer', minimum: 0 },
    }),
    async run({ offset }, maxBytes): Promise<JsonObject> {
      const start = typeof offset === 'number' ? offset : 0;
      const end = start + Math.floor(maxBytes * 0.8);
      return {
        ok: true,
        guidance: guidance.slice(start, end),
        next_offset: end < guidance.length ? end : undefined,
      };
    },
  };
}

/** Undefined when nothing is kept about the site. */
export async function recallAction(source: SiteSource, url: string): Promise<BuiltIn | undefined> {
  const paths = await memoryPaths(source, url);
  if (!paths.length) return undefined;
  return {
    action: action(
      'site.recall',
      'Recall the context, lessons, items and observations saved about this site.',
      {
        query: { type: 'string', description: 'Words to look for. Without any, the most recent.' },
      },
    ),
    run: ({ query }, maxBytes) => recall(source, paths, textOf(query), maxBytes),
  };
}
