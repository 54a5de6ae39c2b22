import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { decodeText } from '../../base/text-file.ts';
import { command } from '../../host/command.ts';
import type { Host } from '../../host/host.ts';
import { isBinary, isMapPath, scopeOf, WORKSPACE_TOPIC } from '../site-maps/index.ts';
import { editFiles, undoEdit, undoSchema } from './files/edit.ts';
import { diffLines } from './files/file-diff.ts';
import { type Files, indexOf } from './files/files.ts';
import * as review from './files/review.ts';
import { encodeText } from './files/text.ts';
import { assertSoundMap } from './memory/map-edit.ts';
import { notedOn } from './memory/records.ts';
import { workspaceOf } from './workspace-of.ts';

const PREVIEW_CHARS = 100_000;

async function read<T>(host: Host, work: (files: Files) => Promise<T>): Promise<T> {
  return (await workspaceOf(host)).use(work);
}

async function change(host: Host, work: (files: Files) => Promise<void>): Promise<void> {
  await read(host, work);
  await host.changed(WORKSPACE_TOPIC);
}

export const overview = command(z.void(), (_, { host }) =>
  read(host, async (files) => {
    const paths = (await files.allEntries()).map(({ path }) => path);
    const sites = new Map<string, number>();
    for (const site of paths.map(indexOf).sort()) sites.set(site, (sites.get(site) ?? 0) + 1);
    return {
      origin: files.origin?.name,
      /** The files of no site are under the empty host. */
      sites: Array.from(sites, ([site, count]) => ({ host: site, files: count })),
      scopes: [...new Set([...paths.flatMap((path) => scopeOf(path) ?? []), 'public'])],
      changes: await files.changes(),
      proposals: (await review.proposals(files)).map(({ id, path }) => ({ id, path })),
    };
  }),
);

export const files = command(z.string(), (site, { host }) =>
  read(host, async (stored) => (await stored.entries([site])).map(({ path }) => path).sort()),
);

/** The start of a file's text. A binary file has none. */
export const preview = command(z.string(), (path, { host }) =>
  read(host, async (stored) => {
    const whole = decodeText((await stored.read(path)) ?? new Uint8Array());
    const text = isBinary(whole) ? undefined : whole;
    return {
      text: text?.slice(0, PREVIEW_CHARS),
      cut: (text?.length ?? 0) > PREVIEW_CHARS,
      notedOn: notedOn(text ?? ''),
    };
  }),
);

export const changeDiff = command(z.string(), (path, { host }) =>
  read(host, async (stored) => ({
    lines: diffLines(await stored.base(path), (await stored.read(path)) ?? new Uint8Array()),
  })),
);

export const proposalDiff = command(z.string(), (id, { host }) =>
  read(host, async (stored) => {
    const proposal = (await review.proposals(stored)).find((one) => one.id === id);
    return { lines: proposal ? diffLines(proposal.before, proposal.after) : [] };
  }),
);

export const accept = command(z.string(), (id, { host }) =>
  change(host, (stored) => review.accept(stored, id)),
);

export const reject = command(z.string(), (id, { host }) =>
  change(host, (stored) => review.reject(stored, id)),
);

export const discard = command(z.string(), (path, { host }) =>
  change(host, (stored) => stored.discard(path)),
);

export const promote = command(
  z.object({ path: z.string(), scope: z.string() }),
  ({ path, scope }, { host }) => change(host, (stored) => review.promote(stored, path, scope)),
);

/** Uploads and downloads are too large for messages, so the view does them itself and then says so. */
export const transferred = command(z.void(), (_, { host }) => host.changed(WORKSPACE_TOPIC));

/** Writes a file's text, moves it to `to`, or with neither deletes it. */
export const edit = command(
  z.object({ path: z.string(), to: z.optional(z.string()), text: z.optional(z.string()) }),
  async ({ path, to, text }, { host }) => {
    const edits = await read(host, async (stored) => {
      const before = await stored.read(path);
      const target = to ?? path;
      if (!before) throw new SidelongError('not_found', `There is no file ${path}.`);
      if (target !== path && (await stored.read(target)))
        throw new SidelongError('invalid_path', `${target} exists already.`);
      if (to === undefined && text === undefined) return editFiles(stored, [{ path }]);
      const bytes = text === undefined ? before : encodeText(text, before);
      if (isMapPath(target)) assertSoundMap(target, before, bytes);
      return editFiles(stored, [{ path: target, bytes }, ...(target === path ? [] : [{ path }])]);
    });
    await host.changed(WORKSPACE_TOPIC);
    return edits;
  },
);

export const undo = command(undoSchema, (edits, { host }) =>
  change(host, (stored) => undoEdit(stored, edits)),
);
