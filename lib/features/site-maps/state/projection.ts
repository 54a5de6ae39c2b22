import { SidelongError, toFailure } from '../../../base/failure.ts';
import { hashOf, isObject, type JsonObject } from '../../../base/json.ts';
import { violations } from '../../../base/json-schema.ts';
import type { Extraction } from '../../../page/extract.ts';
import { evaluate } from '../expression/evaluate.ts';
import { bareSource } from '../expression/slots.ts';
import type { Projection } from '../map/schema.ts';
import { SiteError } from '../map/site-error.ts';
import type { SitePage } from '../map/site-page.ts';

/** Far more than a read returns: a large page can still be summarized, compared and checked. */
const MAX_STATE_BYTES = 1_000_000;
const SUMMARY_BYTES = 12_000;

export interface Observation {
  state: unknown;
  hash: string;
  observedAt: string;
  extraction: Extraction;
}

/** The format checks a state for these keywords alone, so existing maps may well break their others. */
function shapeOf(schema: unknown): JsonObject {
  if (!isObject(schema)) return {};
  const { type, required, properties, items } = schema;
  const inner = Object.entries(isObject(properties) ? properties : {}).map(([name, part]) => [
    name,
    shapeOf(part),
  ]);
  return {
    type,
    required,
    properties: Object.fromEntries(inner),
    items: isObject(items) ? shapeOf(items) : undefined,
  };
}

/** Evaluates an expression of a projection, and fails with `code`. */
export async function evaluateAs(code: string, expression: string, root: JsonObject): Promise<unknown> {
  try {
    return (await evaluate(bareSource(expression), root, MAX_STATE_BYTES)) ?? null;
  } catch (error) {
    const cause = toFailure(error);
    throw new SiteError(code, cause.message, { cause });
  }
}

/** Reads the page and turns it into the projection's state. */
export async function observe({ name, snapshot }: Projection, page: SitePage): Promise<Observation> {
  const extraction = await page.extract(snapshot.extract);
  const { records, url, title } = extraction;
  const root = { records, url, title, projection: { name } };
  const state = await evaluateAs('state_projection_failed', snapshot.projection.expression, root);
  const faults = snapshot.output_schema ? violations(shapeOf(snapshot.output_schema), state) : [];
  if (faults.length) {
    throw new SiteError(
      'state_schema_validation_failed',
      `The state does not fit its schema. ${faults.join(' ')}`,
      {
        diagnostics: { ...diagnosticsOf(extraction), schema_valid: false },
      },
    );
  }
  return { state, hash: hashOf(state), observedAt: new Date().toISOString(), extraction };
}

export function diagnosticsOf({ selectorCounts, missingRequired, truncated }: Extraction): JsonObject {
  return {
    selector_counts: selectorCounts,
    missing_required_fields: missingRequired,
    schema_valid: true,
    truncated,
  };
}

export async function summarize(
  projection: Projection,
  name: string,
  input: JsonObject,
  page: SitePage,
): Promise<{ summary: unknown; maxBytes: number; observation: Observation }> {
  const declared = projection.summaries?.find((summary) => summary.name === name);
  if (!declared) {
    throw new SiteError('state_summary_not_found', `"${projection.name}" has no summary "${name}".`, {
      available_summaries: summaryNames(projection),
    });
  }
  const faults = declared.input_schema ? violations(declared.input_schema, input) : [];
  if (faults.length)
    throw new SidelongError('invalid_input', `Invalid arguments for "${name}". ${faults.join(' ')}`);
  const observation = await observe(projection, page);
  const { records, url } = observation.extraction;
  const root = { state: observation.state, records, url, projection: { name: projection.name }, input };
  const summary = await evaluateAs('state_summary_failed', declared.expression, root);
  return { summary, maxBytes: declared.max_bytes ?? SUMMARY_BYTES, observation };
}

export function summaryNames({ summaries = [] }: Projection): string[] {
  return summaries.map(({ name }) => name);
}
