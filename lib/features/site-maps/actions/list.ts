import { dig, fitting, isObject, type JsonObject, jsonBytes, listOf } from '../../../base/json.ts';
import type { Projection } from '../map/schema.ts';
import type { Action } from '../map/site-map.ts';
import { summaryNames } from '../state/projection.ts';
import type { ListedFile } from './files.ts';
import { search } from './search.ts';

const NO_INPUT = { type: 'object', properties: {}, additionalProperties: false };
const SEARCH_RESULTS = 8;
const BRIEF_CHARS = 110;
const HOW_TO_SEE_MORE = 'Use list with "query" to search, or with "action" for one action in full.';

export const LIST_BYTES = 12_000;
export const GUIDANCE_ACTION = 'site.guidance';

export interface Offer {
  url: string;
  guidance: string;
  actions: Action[];
  projections: Projection[];
  files: ListedFile[];
}

export interface ListedAction {
  name: string;
  description: string;
  input_schema: JsonObject;
  target_url_contains?: string;
  /** Why it cannot run. */
  unavailable?: string;
}

export function describeAction({ name, description, inputSchema, urlContains, form }: Action): ListedAction {
  const unavailable = form.kind === 'unusable' ? form.failure.message : undefined;
  return {
    name,
    description,
    input_schema: inputSchema ?? NO_INPUT,
    target_url_contains: urlContains,
    unavailable,
  };
}

function brief(text = ''): string {
  const [sentence = ''] = text.split(/(?<=[.!?])\s/, 1);
  return sentence.length > BRIEF_CHARS ? `${sentence.slice(0, BRIEF_CHARS)}…` : sentence;
}

/** Such as `card.move(title, list, position?)`. */
function signature({ name, inputSchema }: Action): string {
  const properties = dig(inputSchema, 'properties');
  const required = listOf(dig(inputSchema, 'required'));
  const names = Object.keys(isObject(properties) ? properties : {});
  return `${name}(${names.map((key) => (required.includes(key) ? key : `${key}?`)).join(', ')})`;
}

export function shortGuidance(guidance: string, maxChars: number): string {
  if (guidance.length <= maxChars) return guidance;
  return `${guidance.slice(0, maxChars)}… [Call the action ${GUIDANCE_ACTION} for the rest.]`;
}

function describeProjection(projection: Projection): JsonObject {
  const inputs = (projection.summaries ?? []).flatMap(({ name, input_schema }) =>
    input_schema ? [[name, input_schema]] : [],
  );
  const { name, description } = projection;
  return {
    name,
    description,
    summaries: summaryNames(projection),
    summary_arguments: inputs.length ? Object.fromEntries(inputs) : undefined,
  };
}

/** Everything in full if that fits in `maxBytes`, and otherwise the most telling form that does. */
export function listOffer(
  { url, guidance, actions, projections, files }: Offer,
  maxBytes: number,
): JsonObject {
  const full = {
    ok: true,
    target_url_contains: url,
    guidance: guidance || undefined,
    actions: actions.map(describeAction),
    state_projections: projections.map(describeProjection),
    files: files.map(({ front_matter, ...file }) => file),
    skills: files.filter(({ front_matter }) => front_matter),
  };
  if (jsonBytes(full) <= maxBytes) return full;

  const usable = actions.filter(({ form }) => form.kind !== 'unusable');
  const rest = {
    ok: true,
    note: `A short form of ${usable.length} actions. ${HOW_TO_SEE_MORE}`,
    guidance: shortGuidance(guidance, Math.floor(maxBytes / 6)) || undefined,
    state_projections: fitting(
      projections.map((one) => ({ name: one.name, summaries: summaryNames(one) })),
      maxBytes / 6,
    ),
    files: fitting(
      files.map(({ id, path, read_when, title }) => ({
        ...(id ? { id } : { path }),
        about: brief(read_when ?? title),
      })),
      maxBytes / 6,
    ),
  };
  const room = maxBytes - jsonBytes({ ...rest, actions: [] });
  const forms = [
    usable.map((action) => `${signature(action)}: ${brief(action.description)}`),
    usable.map(signature),
  ];
  const names = usable.map(({ name }) => name);
  return { ...rest, actions: forms.find((form) => jsonBytes(form) <= room) ?? fitting(names, room) };
}

/** The actions and projections that best match `query`, in full. */
export function searchOffer({ actions, projections }: Offer, query: string, maxBytes: number): JsonObject {
  const matches = search(actions, query);
  const shown = fitting(matches.slice(0, SEARCH_RESULTS).map(describeAction), maxBytes * 0.6);
  return {
    ok: true,
    actions: shown,
    more_matches: fitting(
      matches.slice(shown.length).map(({ name }) => name),
      maxBytes * 0.1,
    ),
    state_projections: fitting(search(projections, query).map(describeProjection), maxBytes * 0.2),
    note: matches.length ? undefined : 'No action matches. List without a query to see them all.',
  };
}
