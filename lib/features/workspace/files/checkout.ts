import { SidelongError, toFailure } from '../../../base/failure.ts';
import { decodeText } from '../../../base/text-file.ts';
import {
  checkJson,
  checkMap,
  fileName,
  isMapPath,
  isSafePath,
  type Problem,
  parseSitePath,
} from '../../site-maps/index.ts';
import { checkRecords } from './check-records.ts';
import { assertWithinLimits, type Folder, type FolderFile, isSkippedName } from './folder.ts';
import { detectLayout, type Layout, toWorkspacePath } from './layout.ts';

const READ_AT_ONCE = 32;

export interface CheckoutFile {
  diskPath: string;
  bytes: Uint8Array;
}

export interface CheckoutSummary {
  files: number;
  sites: number;
  maps: number;
  /** Those that can run. */
  actions: number;
  problems: Problem[];
}

/** A folder's files, read and checked, by their paths in the workspace. */
export interface Checkout {
  name: string;
  layout: Layout;
  files: Map<string, CheckoutFile>;
  summary: CheckoutSummary;
}

export type Progress = (done: number, total: number) => void;

export function withoutSkipped<Chosen extends Folder>(folder: Chosen): Chosen {
  return { ...folder, files: folder.files.filter(({ path }) => !path.split('/').some(isSkippedName)) };
}

/** Upload, the bridge and `sidelong validate` all load a folder through this. */
export async function readCheckout(chosen: Folder, onProgress?: Progress): Promise<Checkout> {
  const folder = withoutSkipped(chosen);
  assertWithinLimits(folder.files);
  const { layout, problems } = await detectLayout(folder);
  if (!layout) {
    throw new SidelongError(
      'not_a_workspace',
      `"${folder.name}" is not a workspace. Choose a folder that holds storage.json, scopes or sites, or one named after a site, such as example.com.`,
    );
  }

  const placed = new Map<string, FolderFile>();
  for (const file of folder.files) {
    const path = toWorkspacePath(layout, file.path);
    const rival = placed.get(path);
    const cause = rival
      ? `${rival.path} has the same place in the workspace`
      : 'its path is not allowed in a workspace';
    if (!rival && isSafePath(file.path) && isSafePath(path)) placed.set(path, file);
    else problems.push({ severity: 'error', file: file.path, message: `Not loaded: ${cause}.` });
  }

  const files = new Map<string, CheckoutFile>();
  const summary: CheckoutSummary = { files: placed.size, sites: 0, maps: 0, actions: 0, problems };
  const waiting = [...placed];
  for (let done = 0; done < waiting.length; done += READ_AT_ONCE) {
    onProgress?.(done, waiting.length);
    const batch = waiting.slice(done, done + READ_AT_ONCE);
    for (const [path, file] of await Promise.all(batch.map(load))) {
      files.set(path, file);
      inspect(path, file, (other) => placed.has(other), summary);
    }
  }
  summary.sites = new Set([...placed.keys()].flatMap((path) => parseSitePath(path)?.host ?? [])).size;
  return { name: folder.name, layout, files, summary };
}

async function load([path, file]: [string, FolderFile]): Promise<[string, CheckoutFile]> {
  try {
    return [path, { diskPath: file.path, bytes: await file.read() }];
  } catch (error) {
    throw new SidelongError('unreadable_file', `${file.path} could not be read: ${toFailure(error).message}`);
  }
}

/** Adds what a file holds, and what is wrong with it, to the summary. */
export function inspect(
  path: string,
  file: CheckoutFile,
  exists: (path: string) => boolean,
  summary: CheckoutSummary,
): void {
  const { diskPath, bytes } = file;
  const warn = (message: string): void => {
    summary.problems.push({ severity: 'warning', file: diskPath, message });
  };
  if (isMapPath(path)) {
    const problems = checkJson(diskPath, decodeText(bytes), (raw, findings) => {
      const map = checkMap(raw, path, exists, findings);
      summary.maps += map ? 1 : 0;
      summary.actions += map?.actions.filter(({ form }) => form.kind !== 'unusable').length ?? 0;
    });
    summary.problems.push(...problems);
    if (/[:\s]/.test(parseSitePath(path)?.host ?? ''))
      warn("It matches no page. Name a site's folder by its host name alone.");
  } else if (fileName(path).toLowerCase() === 'actions.json' && !/(?:^|\/)(?:proof\/|\.)/.test(path)) {
    warn('Not used as a map, which must be named actions.json and be below sites/<host>/.');
  } else summary.problems.push(...checkRecords(path, diskPath, bytes));
}
