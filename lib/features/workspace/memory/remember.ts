import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { type JsonObject, jsonBytes, nestsDeeperThan } from '../../../base/json.ts';
import { assertNoSecrets } from '../../../base/secrets/data.ts';
import { ownHosts } from '../../../base/site.ts';
import { httpUrl } from '../../../base/url.ts';
import { anyObject } from '../../../tools/arguments.ts';
import {
  assertSafePath,
  isGeneratedPath,
  isMapPath,
  parseFileJson,
  parseSitePath,
  scopeNamed,
} from '../../site-maps/index.ts';
import type { Files } from '../files/files.ts';
import { propose, proposedOrCurrent } from '../files/review.ts';
import { encodeText } from '../files/text.ts';
import type { Workspace } from '../files/workspace.ts';
import { assertSoundMap, withAction } from './map-edit.ts';
import { type Edit, itemsEdit, observationEdit, runEdit, type Visit } from './records.ts';

const MAX_MEMO_BYTES = 1_000_000;
const MAX_NESTING = 32;

const items = z.array(anyObject).check(z.minLength(1));
const common = { scope: z.optional(z.string()) };
const lesson = z.union(
  [z.string(), z.object({ type: z.optional(z.string()), text: z.string() })],
  'expected { type, text }',
);

export const memoSchema = z.discriminatedUnion(
  'kind',
  [
    z.object({ ...common, kind: z.literal('observation'), surface: z.optional(z.string()), items }),
    z.object({ ...common, kind: z.literal('items'), surface: z.optional(z.string()), items }),
    z.object({
      ...common,
      kind: z.literal('run'),
      actions_taken: z.optional(z.array(z.object({ action: z.string(), result: z.optional(z.unknown()) }))),
      lessons: z.optional(z.array(lesson)),
    }),
    z.object({ ...common, kind: z.literal('file'), path: z.string(), content: z.string() }),
    z.object({ ...common, kind: z.literal('action'), path: z.optional(z.string()), action: anyObject }),
  ],
  'expected "observation", "items", "run", "file" or "action"',
);

/** Something to keep about a site. Paths are from the site's folder. */
export type Memo = z.infer<typeof memoSchema>;

export interface Remembered {
  path: string;
  status: 'saved' | 'waiting_for_review';
}

/** Throws for a memo that may not be stored, whoever approves it. */
export function assertStorable(memo: Memo): void {
  if (nestsDeeperThan(memo, MAX_NESTING) || jsonBytes(memo) > MAX_MEMO_BYTES) {
    throw new SidelongError(
      'payload_too_large',
      `One write may be ${MAX_MEMO_BYTES} bytes and ${MAX_NESTING} levels deep at most.`,
    );
  }
  const json = memo.kind === 'file' ? parseFileJson(memo.content) : undefined;
  assertNoSecrets(json === undefined ? memo : { ...memo, content: json });
  if ('path' in memo && memo.path !== undefined) assertSafePath(memo.path);
}

/** Whether it could change behaviour or reach others, and so has no effect until it is accepted in Settings. */
export function waitsForReview(memo: Memo): boolean {
  if (scopeNamed(memo.scope ?? 'private') !== 'private') return true;
  return memo.kind === 'file'
    ? !isGeneratedPath(`scopes/private/sites/any/${memo.path}`)
    : memo.kind === 'action';
}

/** Writes a memo about the site at `url`, or holds it for review. With `origins`, a model chose its words. */
export async function remember(
  workspace: Workspace,
  memo: Memo,
  url: string,
  now = new Date(),
  origins?: string[],
): Promise<Remembered> {
  assertStorable(memo);
  const scope = scopeNamed(memo.scope ?? 'private');
  if (!scope) throw new SidelongError('invalid_input', 'The scope must be private, public or shared/<name>.');
  return workspace.use(async (files) => {
    const visit = await visitOf(files, scope, url, now);
    const edit = editFor(memo, { ...visit, origins });
    const path = visit.folder + edit.path;
    const direct = !waitsForReview(memo);
    const before = direct ? await files.read(path) : await proposedOrCurrent(files, path);
    const after = edit.apply(before);
    if (isMapPath(path)) assertSoundMap(path, before, after);
    await (direct ? files.write(path, after) : propose(files, path, after));
    return { path, status: direct ? 'saved' : 'waiting_for_review' };
  });
}

function editFor(memo: Memo, visit: Visit): Edit {
  switch (memo.kind) {
    case 'observation':
      return observationEdit(memo.surface, memo.items, visit);
    case 'items':
      return itemsEdit(memo.surface, memo.items, visit);
    case 'run': {
      const lessons = (memo.lessons ?? []).map(
        (one): JsonObject => ({ type: 'note', ...(typeof one === 'string' ? { text: one } : one) }),
      );
      return runEdit(memo.actions_taken ?? [], lessons, visit);
    }
    case 'file':
      return { path: memo.path, apply: (before) => encodeText(memo.content, before) };
    case 'action':
      return { path: memo.path ?? 'actions.json', apply: (before) => withAction(before, memo.action) };
  }
}

/** Uses the site's folder as it is already spelled. A parent domain's is never used, as other sites share it. */
export async function visitOf(files: Files, scope: string, url: string, now: Date): Promise<Visit> {
  const page = httpUrl(url);
  if (!page) throw new SidelongError('no_active_tab', 'Site memory is kept only for http and https pages.');
  const hosts = ownHosts(url);
  const bare = hosts.at(-1) ?? page.hostname;
  const known = (await files.entries(hosts)).flatMap(({ path }) => parseSitePath(path) ?? []);
  const { folder = bare, host = bare } = known.find((one) => one.scope === scope) ?? known[0] ?? {};
  const existing = known
    .filter((one) => one.scope === scope && one.folder === folder)
    .map(({ rest }) => rest);
  return { folder: `scopes/${scope}/sites/${folder}/`, site: host, page, now, existing };
}
