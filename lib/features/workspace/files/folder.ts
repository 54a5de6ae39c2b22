import { SidelongError } from '../../../base/failure.ts';
import { assertSize, MEGABYTE } from '../../site-maps/index.ts';

const MAX_FILES = 50_000;

const MAX_TOTAL_BYTES = 256 * MEGABYTE;

export interface FolderFile {
  /** From the folder, with `/` between names. */
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

/** A folder that the user chose, whether in a file picker or on the command line. */
export interface Folder {
  name: string;
  files: FolderFile[];
}

export interface WritableFolder extends Folder {
  write(path: string, bytes: Uint8Array): Promise<void>;
  /** What is there at this moment, which may be later than `files`. */
  current(path: string): Promise<Uint8Array | undefined>;
}

/** Version control, installed packages, credentials, and what file managers leave behind. */
export function isSkippedName(name: string): boolean {
  return /^(?:\.git|\.hg|\.svn|node_modules|\.env(?:\..*)?|\.DS_Store|\._.*|__MACOSX|Thumbs\.db|desktop\.ini)$/i.test(
    name,
  );
}

export function assertFileCount(count: number): void {
  if (count <= MAX_FILES) return;
  throw new SidelongError('workspace_too_large', `The folder has more than the limit of ${MAX_FILES} files.`);
}

/** Refuses by the sizes alone, before anything is read. */
export function assertWithinLimits(files: FolderFile[]): void {
  assertFileCount(files.length);
  let total = 0;
  for (const { path, size } of files) {
    assertSize(path, size);
    total += size;
    assertSize('The folder', total, MAX_TOTAL_BYTES);
  }
}
