import { SidelongError } from '../../../base/failure.ts';
import type { JsonObject } from '../../../base/json.ts';
import { decodeText } from '../../../base/text-file.ts';
import { isBinary } from '../../workspace/files/text.ts';
import { declaredPath, fileName, scopeOf, scopeRank } from '../map/paths.ts';
import type { DeclaredFile } from '../map/schema.ts';
import type { PlacedMap } from '../map/site-map.ts';
import type { SiteSource } from './site-source.ts';

const READ_BYTES = 64_000;
const MIME_TYPES: Record<string, string> = {
  md: 'text/markdown',
  json: 'application/json',
  jsonl: 'application/jsonl',
  html: 'text/html',
  csv: 'text/csv',
};

interface FoundFile extends DeclaredFile {
  kind: string;
  relative_path: string;
  bytes: Uint8Array;
}

export interface ListedFile extends Omit<FoundFile, 'bytes'> {
  size_bytes: number;
  front_matter?: Record<string, string>;
}

async function find(source: SiteSource, mapPath: string, file: DeclaredFile): Promise<FoundFile[]> {
  let path: string;
  try {
    path = declaredPath(mapPath, file.path);
  } catch {
    return [];
  }
  const bytes = await source.read(path);
  const kind = file.kind ?? (fileName(path) === 'SKILL.md' ? 'skill' : 'reference');
  return bytes ? [{ ...file, path, relative_path: file.path, kind, bytes }] : [];
}

async function findAll(source: SiteSource, maps: PlacedMap[]): Promise<FoundFile[]> {
  const found = await Promise.all(
    maps.flatMap(({ path, map }) => map.files.map((file) => find(source, path, file))),
  );
  return found.flat();
}

/** The flat `key: value` lines between the two `---` at the top of a skill. */
function frontMatter(file: FoundFile): Record<string, string> | undefined {
  if (file.kind !== 'skill' && fileName(file.path) !== 'SKILL.md') return undefined;
  const [first, ...lines] = decodeText(file.bytes)
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  const block = first === '---' ? lines.slice(0, Math.max(0, lines.indexOf('---'))) : [];
  return Object.fromEntries(
    block.flatMap((line) => {
      const [, key, value = ''] = /^([\w-]+):(.*)$/.exec(line) ?? [];
      return key ? [[key, value.trim().replace(/^(["'])(.*)\1$/, '$2')]] : [];
    }),
  );
}

/** The files that the maps declare, less those that are absent or out of bounds. A skill has `front_matter`. */
export async function listFiles(source: SiteSource, maps: PlacedMap[]): Promise<ListedFile[]> {
  return (await findAll(source, maps)).map((file) => {
    const { bytes, ...listed } = file;
    return { ...listed, size_bytes: bytes.length, front_matter: frontMatter(file) };
  });
}

export interface FileRequest {
  id?: string;
  path?: string;
  max_bytes?: number;
}

/** `storage.read_file`: only what a map of this site declares. */
export async function readDeclaredFile(
  source: SiteSource,
  maps: PlacedMap[],
  request: FileRequest,
): Promise<JsonObject> {
  const { id, path, max_bytes: maxBytes = READ_BYTES } = request;
  if ((id === undefined) === (path === undefined))
    throw new SidelongError('invalid_input', 'Give either id or path.');
  const rank = (file: FoundFile): number => scopeRank(scopeOf(file.path));
  const [file, ...others] = (await findAll(source, maps))
    .filter((one) => (id === undefined ? one.path === path : one.id === id))
    .sort((a, b) => rank(a) - rank(b));
  if (!file)
    throw new SidelongError('storage_file_not_found', `No map of this site declares "${id ?? path}".`);
  if (others.some((other) => other.path !== file.path && rank(other) === rank(file))) {
    throw new SidelongError('storage_file_ambiguous_id', `Several files have the id "${id}". Give the path.`);
  }
  if (isBinary(file.bytes)) throw new SidelongError('invalid_input', `"${file.path}" is not text.`);
  const text = decodeText(file.bytes);
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.min(maxBytes, text.length * 3)));
  return {
    path: file.path,
    id: file.id,
    kind: file.kind,
    mime_type: MIME_TYPES[file.path.split('.').at(-1) ?? ''] ?? 'text/plain',
    bytes: file.bytes.length,
    truncated: read < text.length,
    front_matter: frontMatter(file),
    text: text.slice(0, read),
  };
}
