import { SidelongError } from '../../../base/failure.ts';
import { dig, type JsonObject, jsonBytes } from '../../../base/json.ts';
import type { KeyValueStore } from '../../../store/key-value-store.ts';
import type { Projection } from '../map/schema.ts';
import { SiteError } from '../map/site-error.ts';
import type { SitePage } from '../map/site-page.ts';
import { diffJson, semanticDelta } from './diff.ts';
import { type Marker, markersOf } from './markers.ts';
import { diagnosticsOf, type Observation, observe, summarize, summaryNames } from './projection.ts';
import { keepSnapshot, loadSnapshots, type Snapshot, sameSubject } from './snapshots.ts';

export const READ_BYTES = 48_000;

/** The three state modes. It remembers each tab's last state, for diffs and markers. */
export class StateReader {
  readonly #store: KeyValueStore;

  constructor(store: KeyValueStore) {
    this.#store = store;
  }

  async read(projection: Projection, page: SitePage, maxBytes = READ_BYTES): Promise<JsonObject> {
    const observation = await observe(projection, page);
    const { state } = observation;
    assertFits(state, maxBytes, projection);
    const snapshot = await snapshotOf(projection, page, observation);
    const { markers } = snapshot;
    await keepSnapshot(this.#store, snapshot);
    return {
      ...heading(projection, observation),
      state,
      markers: markers.length ? markers : undefined,
      diagnostics: diagnosticsOf(observation.extraction),
    };
  }

  async summary(
    projection: Projection,
    name: string,
    input: JsonObject,
    page: SitePage,
    limit = Infinity,
  ): Promise<JsonObject> {
    const { summary, maxBytes, observation } = await summarize(projection, name, input, page);
    assertFits(summary, Math.min(maxBytes, limit), projection);
    return {
      ...heading(projection, observation),
      summary_name: name,
      summary,
      diagnostics: diagnosticsOf(observation.extraction),
    };
  }

  async diff(projection: Projection, page: SitePage, maxBytes = READ_BYTES): Promise<JsonObject> {
    const observation = await observe(projection, page);
    const snapshot = await snapshotOf(projection, page, observation);
    const previous = (await loadSnapshots(this.#store)).find((other) => sameSubject(other, snapshot));
    const patches = previous ? diffJson(JSON.parse(previous.stateJson), observation.state) : [];
    assertFits(patches, maxBytes, projection);
    await keepSnapshot(this.#store, snapshot);
    return {
      ...heading(projection, observation),
      baseline: previous ? 'previous_snapshot' : 'initialized',
      patch_format: 'json_patch',
      patches,
      semantic_deltas: patches.map(semanticDelta),
      previous_state_hash: previous?.hash ?? null,
    };
  }

  /** A marker that a read registered on the page that the tab still shows. */
  async marker(id: unknown, page: SitePage): Promise<Marker> {
    const url = await page.url();
    const current = (await loadSnapshots(this.#store)).filter(
      (one) => one.tabId === page.tabId && one.url === url,
    );
    const marker = current.flatMap(({ markers }) => markers).find((one) => one.id === (dig(id, 'id') ?? id));
    if (marker) return marker;
    throw new SidelongError(
      'marker_not_found',
      `No state read on this page gave the marker ${JSON.stringify(id)}.`,
    );
  }
}

async function snapshotOf(
  projection: Projection,
  { tabId }: SitePage,
  observation: Observation,
): Promise<Snapshot> {
  const { state, hash, extraction } = observation;
  const markers = await markersOf(projection, observation);
  return {
    tabId,
    url: extraction.url,
    projection: projection.name,
    stateJson: JSON.stringify(state),
    hash,
    markers,
  };
}

function heading({ name }: Projection, { hash, observedAt }: Observation): JsonObject {
  return { ok: true, projection: name, state_hash: hash, observed_at: observedAt };
}

function assertFits(payload: unknown, maxBytes: number, projection: Projection): void {
  const bytes = jsonBytes(payload);
  if (bytes <= maxBytes) return;
  throw new SiteError(
    'state_payload_too_large',
    `The result is ${bytes} bytes, above the limit of ${maxBytes}.`,
    {
      available_summaries: summaryNames(projection),
    },
  );
}
