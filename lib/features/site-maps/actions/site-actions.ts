import { SidelongError } from '../../../base/failure.ts';
import { dig, type JsonObject } from '../../../base/json.ts';
import type { KeyValueStore } from '../../../store/key-value-store.ts';
import { createMemoryStore } from '../../../store/memory-store.ts';
import { MARKER_STEPS } from '../map/primitive-names.ts';
import type { Projection } from '../map/schema.ts';
import { SiteError } from '../map/site-error.ts';
import type { Action } from '../map/site-map.ts';
import type { SitePage } from '../map/site-page.ts';
import { locateMarker } from '../state/markers.ts';
import { StateReader } from '../state/state-reader.ts';
import { guidanceAction, recallAction } from './built-in.ts';
import { assertCallable, callAction, type Replay } from './call.ts';
import { Catalog } from './catalog.ts';
import { listFiles } from './files.ts';
import { describeAction, LIST_BYTES, listOffer, type Offer, searchOffer } from './list.ts';
import { parseRequest, type SiteRequest } from './request.ts';
import { search } from './search.ts';
import type { SiteSource } from './site-source.ts';

const MAX_NESTED_ACTIONS = 4;
const MAX_CALLS = 2000;

/** What one call and all the actions that it calls have used. */
interface Spending {
  depth: number;
  calls: { count: number };
}

/** `actions.site`. Chat, voice, the action forms and the bridge all call this. */
export class SiteActions {
  readonly source: SiteSource;
  readonly #state: StateReader;
  readonly #replay?: Replay;

  /** `sessionStore` keeps each tab's last state, so that a diff still works after the worker has slept. */
  constructor(source: SiteSource, sessionStore: KeyValueStore = createMemoryStore(), replay?: Replay) {
    this.#replay = replay;
    this.source = source;
    this.#state = new StateReader(sessionStore);
  }

  async catalog(url: string): Promise<Catalog> {
    return new Catalog(await this.source.maps(url), url);
  }

  /** All that the site offers on the page at `url`. */
  async offer(url: string): Promise<Offer> {
    const catalog = await this.catalog(url);
    const recall = await recallAction(this.source, url);
    const actions = catalog.actions();
    if (recall && !actions.some(({ name }) => name === recall.action.name)) actions.push(recall.action);
    const files = await listFiles(this.source, catalog.maps);
    return { url, guidance: catalog.guidance(), actions, projections: catalog.projections(), files };
  }

  /** The mode's output. Throws a `SidelongError`, which `describeFailure` turns into the format's error. */
  run(request: SiteRequest, page: SitePage): Promise<unknown> {
    return this.#run(request, page, { depth: 0, calls: { count: 0 } });
  }

  async #run(request: SiteRequest, page: SitePage, spending: Spending): Promise<unknown> {
    const url = await page.url();
    if (request.mode === 'list') return list(await this.offer(url), request);
    const catalog = await this.catalog(url);
    if (request.mode === 'call')
      return this.#call(catalog, url, request, this.#forSteps(page, catalog, spending));
    const {
      mode,
      summary_name: summary = 'agent_context',
      arguments: input = {},
      max_bytes: maxBytes,
    } = request;
    const projection = findProjection(catalog, request.projection_name);
    if (mode === 'state_summary') return this.#state.summary(projection, summary, input, page, maxBytes);
    return mode === 'state_read'
      ? this.#state.read(projection, page, maxBytes)
      : this.#state.diff(projection, page, maxBytes);
  }

  async #call(catalog: Catalog, url: string, request: SiteRequest, page: SitePage): Promise<unknown> {
    const { action: name, arguments: input = {}, max_bytes: maxBytes = LIST_BYTES } = request;
    if (!name) throw new SidelongError('invalid_input', 'The mode "call" needs an action.');
    const entry = catalog.action(name);
    if (entry) return callAction(entry.item, entry.map, input, page, this.#replay);
    const builtIns = [guidanceAction(catalog.guidance()), await recallAction(this.source, url)];
    const builtIn = builtIns.find((one) => one?.action.name === name);
    if (!builtIn) throw unknownAction(name, catalog.actions());
    assertCallable(builtIn.action, input);
    return builtIn.run(input, maxBytes);
  }

  /** The page as an action's steps see it: within limits, and with the primitives that are about maps. */
  #forSteps(page: SitePage, catalog: Catalog, { depth, calls }: Spending): SitePage {
    const call = async (primitive: string, args: JsonObject): Promise<unknown> => {
      if (++calls.count > MAX_CALLS) throw overLimit(`make ${MAX_CALLS} calls`);
      if (catalog.blocks(primitive))
        throw new SidelongError('capability_unavailable', `This site's map blocks ${primitive}.`);
      if (MARKER_STEPS.includes(primitive)) {
        return locateMarker(primitive, await this.#state.marker(args.id ?? args.marker, page), {
          ...page,
          call,
        });
      }
      if (primitive === 'storage.list') {
        const paths = await this.source.paths(await page.url());
        return { entry_count: paths.length, paths };
      }
      if (primitive !== 'actions.site') return page.call(primitive, args);
      if (depth >= MAX_NESTED_ACTIONS) throw overLimit(`call others ${MAX_NESTED_ACTIONS} deep`);
      const output = await this.#run(parseRequest(args), page, { depth: depth + 1, calls });
      return dig(output, 'primitive') ? dig(output, 'value') : output;
    };
    return { ...page, call };
  }
}

function overLimit(what: string): SidelongError {
  return new SidelongError('workflow_limit_exceeded', `An action may ${what} at most.`);
}

function unknownAction(name: string, actions: Action[]): SiteError {
  const similar = search(actions, name)
    .slice(0, 5)
    .map((action) => action.name);
  return new SiteError('unknown_action', `This site has no action "${name}".`, { similar });
}

function list(
  offer: Offer,
  { action: name, query, max_bytes: maxBytes = LIST_BYTES }: SiteRequest,
): JsonObject {
  if (query) return searchOffer(offer, query, maxBytes);
  if (!name) return listOffer(offer, maxBytes);
  const action = offer.actions.find((one) => one.name === name);
  if (!action) throw unknownAction(name, offer.actions);
  return { ok: true, actions: [describeAction(action)] };
}

/** The name may be left out where the page has only one projection. */
function findProjection(catalog: Catalog, name: string | undefined): Projection {
  const available = catalog.projections().map((projection) => projection.name);
  const wanted = name ?? (available.length === 1 ? available[0] : undefined);
  const projection = wanted && catalog.projection(wanted);
  if (projection) return projection;
  const message = name ? `This page has no state projection "${name}".` : 'Give a projection_name.';
  throw new SiteError('state_projection_not_found', message, { available_projections: available });
}
