import type { CatalogModel } from '../catalog-model.ts';
import { cleanKey } from '../endpoint.ts';
import { ModelError } from '../model.ts';
import { findProvider, providers } from '../providers.ts';

/** The provider whose keys begin as this one does. A plain `sk-` could be anyone's, so it is not guessed at. */
export function providerOfKey(key: string): string | undefined {
  return providers.find(({ keyPattern }) => keyPattern?.test(cleanKey(key)))?.id;
}

/** A key pasted into the wrong provider's form must not reach that provider. A custom endpoint may be anyone's proxy. */
export function assertOwnKey(provider: string, key: string): void {
  const owner = findProvider(providerOfKey(key) ?? '');
  const receiver = findProvider(provider);
  if (!owner || owner === receiver || (receiver?.kind !== 'keyed' && receiver?.kind !== 'free')) return;
  throw new ModelError(
    'model_auth',
    `This is a key for ${owner.name}, so it was not sent to ${receiver.name}.`,
  );
}

export function suggestModel(provider: string, models: CatalogModel[]): CatalogModel | undefined {
  const version = ({ id }: CatalogModel): number =>
    Number(/\d+([.-]\d)?/.exec(id)?.[0].replace('-', '.') ?? 0);
  const { suggested } = findProvider(provider) ?? {};
  const family = models.filter(({ id }) => suggested?.test(id));
  return family.sort((a, b) => version(b) - version(a))[0] ?? models.find(({ tools }) => tools) ?? models[0];
}
