import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { newId } from '../../../base/id.ts';
import { assertNoSecrets } from '../../../base/secrets/data.ts';
import { decodeText } from '../../../base/text-file.ts';
import type { Slot } from '../../../store/versions.ts';
import {
  assertSafePath,
  isBinary,
  parseFileJson,
  type Scope,
  scopeOf,
  scopeRank,
} from '../../site-maps/index.ts';
import type { Files } from './files.ts';
import { contentSchema, load, PREFIX, record, toBytes, toContent } from './storage.ts';
import { sameBytes } from './text.ts';

const MAX_PROPOSALS = 50;

const proposalSchema = z.object({
  id: z.string(),
  path: z.string(),
  at: z.number(),
  before: z.optional(contentSchema),
  after: contentSchema,
});

/** Outside the generations, so that an upload leaves them be. */
const proposalsSlot: Slot<z.infer<typeof proposalSchema>[]> = {
  key: `${PREFIX}proposals`,
  schema: z.array(proposalSchema),
};

/** A change to a file that has no effect until the user accepts it. */
export interface Proposal {
  id: string;
  path: string;
  at: number;
  before?: Uint8Array;
  after: Uint8Array;
}

export async function proposals(files: Files): Promise<Proposal[]> {
  const [stored = []] = await load(files.store, [proposalsSlot]);
  return stored.map(({ before, after, ...rest }) => ({
    ...rest,
    before: before && toBytes(before),
    after: toBytes(after),
  }));
}

async function save(files: Files, all: Proposal[]): Promise<void> {
  const stored = all.map(({ before, after, ...rest }) => ({
    ...rest,
    ...(before && { before: toContent(before) }),
    after: toContent(after),
  }));
  await files.store.set(Object.fromEntries([record(proposalsSlot, stored)]));
}

/** Takes the place of an earlier proposal for the file under a new id, so that a diff already shown cannot accept it. */
export async function propose(files: Files, path: string, after: Uint8Array): Promise<void> {
  assertSafePath(path);
  const others = (await proposals(files)).filter((other) => other.path !== path);
  if (others.length >= MAX_PROPOSALS) {
    throw new SidelongError(
      'too_many_proposals',
      `${MAX_PROPOSALS} changes already wait for review in Settings.`,
    );
  }
  await save(files, [
    ...others,
    { id: newId(), path, at: Date.now(), before: await files.read(path), after },
  ]);
}

/** The file as it will be if its proposal is accepted, so that a second change can build on the first. */
export async function proposedOrCurrent(files: Files, path: string): Promise<Uint8Array | undefined> {
  const current = await files.read(path);
  return (
    (await proposals(files)).find((one) => one.path === path && sameBytes(one.before, current))?.after ??
    current
  );
}

export async function reject(files: Files, id: string): Promise<void> {
  await save(
    files,
    (await proposals(files)).filter((proposal) => proposal.id !== id),
  );
}

export async function accept(files: Files, id: string): Promise<void> {
  const proposal = (await proposals(files)).find((one) => one.id === id);
  if (!proposal)
    throw new SidelongError('proposal_gone', 'That change was replaced or removed. Review the list again.');
  if (!sameBytes(await files.read(proposal.path), proposal.before)) {
    throw new SidelongError(
      'proposal_stale',
      `${proposal.path} has changed since this was proposed. Reject it and ask again.`,
    );
  }
  await files.write(proposal.path, proposal.after);
  await reject(files, id);
}

/** Proposes a copy of a file in a wider scope. The original stays where it is. */
export async function promote(files: Files, path: string, scope: Scope): Promise<void> {
  const from = scopeOf(path);
  const bytes = await files.read(path);
  if (!from || !bytes)
    throw new SidelongError('storage_file_not_found', `There is no file "${path}" in a scope.`);
  const target = `scopes/${scope}/${path.slice(`scopes/${from}/`.length)}`;
  if (scopeOf(target) !== scope || scopeRank(scope) <= scopeRank(from)) {
    throw new SidelongError('invalid_input', `"${scope}" is not a wider scope than ${from}.`);
  }
  const text = decodeText(bytes);
  if (!isBinary(text)) assertNoSecrets(parseFileJson(text) ?? text);
  await propose(files, target, bytes);
}
