import { SidelongError } from '../../../base/failure.ts';
import type { JsonObject } from '../../../base/json.ts';
import { isBinary } from '../map/file-text.ts';
import { declaredPath, fileName, scopeOf, scopeRank } from '../map/paths.ts';
import type { DeclaredFile } from '../map/schema.ts';
import type { PlacedMap } from '../map/site-map.ts';
import type { SiteSource, SourceFile } from './site-source.ts';

const READ_BYTES = 64_000;
const MIME_TYPES: Record<string, string> = {
  md: 'text/markdown',
  json: 'application/json',
  jsonl: 'application/jsonl',
  html: 'text/html',
  csv: 'text/csv',
};

interface FoundFile extends DeclaredFile, SourceFile {
  kind: string;
  relative_path: string;
}

export interface ListedFile extends Omit<FoundFile, keyof SourceFile> {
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
  const found = await source.file(path);
  const kind = file.kind ?? (fileName(path) === 'SKILL.md' ? 'skill' : 'reference');
  return found ? [{ ...file, ...found, path, relative_path: file.path, kind }] : [];
}

async function findAll(source: SiteSource, maps: PlacedMap[]): Promise<FoundFile[]> {
  const found = await Promise.all(
    maps.flatMap(({ path, map }) => map.files.map((file) => find(source, path, file))),
  );
  return found.flat();
}

/** The YAML between the two `---` at the top of a skill. Every value stays text. */
async function frontMatter({ kind, path, text }: FoundFile): Promise<Record<string, string> | undefined> {
  if (kind !== 'skill' && fileName(path) !== 'SKILL.md') return undefined;
  const block = /^---[ \t]*\n([\s\S]*?)^---[ \t]*$/my.exec(text.replace(/\r\n?/g, '\n'))?.[1] ?? '';
  const { parseDocument, isMap, isNode, isScalar } = await import('yaml');
  const { contents } = parseDocument(block, { schema: 'failsafe' });
  // Authors write `description: Use when: …`, which to YAML is a nested map.
  const asWritten = (node: unknown): string => {
    if (isScalar(node)) return String(node.value);
    return isNode(node) ? block.slice(node.range?.[0], node.range?.[1]).trim() : '';
  };
  return Object.fromEntries(
    isMap(contents) ? contents.items.map(({ key, value }) => [asWritten(key), asWritten(value)]) : [],
  );
}

/** The files that the maps declare, less those that are absent or out of bounds. A skill has `front_matter`. */
export async function listFiles(source: SiteSource, maps: PlacedMap[]): Promise<ListedFile[]> {
  const listing = (await findAll(source, maps)).map(async (file) => {
    const { text: _, size, ...listed } = file;
    return { ...listed, size_bytes: size, front_matter: await frontMatter(file) };
  });
  return Promise.all(listing);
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
  const { text } = file;
  if (isBinary(text)) throw new SidelongError('invalid_input', `"${file.path}" is not text.`);

  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.min(maxBytes, text.length * 3)));
  return {
    path: file.path,
    id: file.id,
    kind: file.kind,
    mime_type: MIME_TYPES[file.path.split('.').at(-1) ?? ''] ?? 'text/plain',
    bytes: file.size,
    truncated: read < text.length,
    front_matter: await frontMatter(file),
    text: text.slice(0, read),
  };
}
