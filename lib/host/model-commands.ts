import * as z from 'zod/mini';
import { listLiveModels } from '../models/catalog/live-models.ts';
import { shippedCatalog } from '../models/catalog/shipped.ts';
import { findLocalServers } from '../models/connect/find-local-servers.ts';
import { assertOwnKey } from '../models/connect/provider-guide.ts';
import { testConnection } from '../models/connect/test-connection.ts';
import { cleanKey, destinationOf, type EndpointChoice } from '../models/endpoint.ts';
import type { ModelAccess } from '../models/model.ts';
import { findProvider } from '../models/providers.ts';
import { type ModelChoice, modelChoiceSchema } from '../store/model-choice.ts';
import { command } from './command.ts';
import type { Host } from './host.ts';

const placeSchema = z.pick(modelChoiceSchema, { provider: true, baseUrl: true, workspace: true });
/** A key left out means the saved one. */
const keySchema = z.optional(z.string());
const candidateSchema = z.object({ choice: modelChoiceSchema, key: keySchema });

/** Each of these has a time limit of its own, and views do not cancel them. */
const unending = (): AbortSignal => new AbortController().signal;

/** The last choice made with each provider. The model in use counts even if something else stored it. */
async function readConnections(host: Host): Promise<ModelChoice[]> {
  const { model, connections } = await host.settings.read();
  return model ? including(connections, model) : connections;
}

function including(connections: ModelChoice[], choice: ModelChoice): ModelChoice[] {
  const at = connections.findIndex(({ provider }) => provider === choice.provider);
  return at < 0 ? [...connections, choice] : connections.with(at, choice);
}

/** A saved key is only for the server that it was saved with. Editing the address must not send it elsewhere. */
async function savedKey(host: Host, place: EndpointChoice): Promise<string | undefined> {
  const saved = (await readConnections(host)).find(({ provider }) => provider === place.provider);
  const home = destinationOf(saved ?? { provider: place.provider });
  return home && home.origin === destinationOf(place)?.origin ? host.settings.key(place.provider) : undefined;
}

async function accessFor(host: Host, place: EndpointChoice, key: string | undefined): Promise<ModelAccess> {
  if (key) assertOwnKey(place.provider, key);
  return { key: key ?? (await savedKey(host, place)), catalog: host.site().access?.catalog };
}

export const connections = command(z.void(), (_, { host }) => readConnections(host));

/** What is known of the model in use, or null when there is none. */
export const info = command(z.void(), async (_, { host }) => {
  const chosen = await host.chosenModel();
  return chosen ? (await host.openModel(chosen.choice, chosen.access)).info : null;
});

/** Views learn only whether there is a key. */
export const hasKey = command(placeSchema, async (place, { host }) => Boolean(await savedKey(host, place)));

/** The models that are known without asking the provider. */
export const known = command(z.string(), (provider, { host }) =>
  (host.site().access?.catalog ?? shippedCatalog)(provider),
);

/** The provider's own list, which is empty until there is an address and, where one is needed, a key. */
export const live = command(
  z.object({ place: placeSchema, key: keySchema }),
  async ({ place, key }, { host }) => {
    const access = await accessFor(host, place, key);
    const ready = destinationOf(place) && (access.key || findProvider(place.provider)?.kind !== 'keyed');
    return ready ? listLiveModels(place, access, unending()) : [];
  },
);

/** Looks at each kind of server's saved address, or else its usual one. */
export const findLocal = command(z.void(), async (_, { host }) =>
  findLocalServers(await readConnections(host), unending()),
);

export const test = command(candidateSchema, async ({ choice, key }, { host }) => {
  const access = await accessFor(host, choice, key);
  const letSleep = host.stayAwake();
  return testConnection(choice, access, unending()).finally(letSleep);
});

export const choose = command(candidateSchema, async ({ choice, key }, { host }) => {
  if (key) assertOwnKey(choice.provider, key);
  const saved = await savedKey(host, choice);
  const connections = including(await readConnections(host), choice);
  // In this order, no turn in between can send the old key to the new address, or the new key to the old one.
  if (!saved) await host.settings.saveKey(choice.provider, '');
  await host.settings.update({ model: choice, connections });
  if (key !== undefined) await host.settings.saveKey(choice.provider, cleanKey(key));
  await host.changed('settings');
});

/** Back to the built-in reader. The saved choices and their keys stay. */
export const chooseNone = command(z.void(), async (_, { host }) => {
  await host.settings.update({ model: null, connections: await readConnections(host) });
  await host.changed('settings');
});

/** Forgets a provider's choice and its key. */
export const remove = command(z.string(), async (provider, { host }) => {
  const { model, connections } = await host.settings.read();
  await host.settings.update({
    model: model && model.provider !== provider ? model : null,
    connections: connections.filter((choice) => choice.provider !== provider),
  });
  await host.settings.saveKey(provider, '');
  await host.changed('settings');
});
