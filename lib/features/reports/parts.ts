import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { assertNoSecrets } from '../../base/secrets/data.ts';
import { decodeText } from '../../base/text-file.ts';
import {
  assertSafePath,
  isGeneratedPath,
  isHtmlPath,
  MAX_NESTING,
  parseFileJson,
  scopeOf,
} from '../site-maps/index.ts';
import {
  contentSchema,
  diffLines,
  encodeText,
  toBytes,
  toContent,
  type Workspace,
} from '../workspace/index.ts';

const partSchema = z.object({ path: z.string(), text: z.string() });

/** A template and its data, each with its path in the workspace. */
export const partsSchema = z.object({ template: partSchema, data: z.optional(partSchema) });

export type Parts = z.infer<typeof partsSchema>;
type Part = Parts['template'];

export function dataOf({ path, text }: Part): unknown {
  const data = parseFileJson(text);
  if (data !== undefined) return data;
  throw new SidelongError(
    'invalid_input',
    `${path} is not valid JSON, or nests deeper than ${MAX_NESTING} levels.`,
  );
}

export async function readPart(files: Pick<Workspace, 'read'>, path: string): Promise<Part> {
  const bytes = await files.read(path);
  if (!bytes) throw new SidelongError('storage_file_not_found', `The workspace has no file ${path}.`);
  return { path, text: decodeText(bytes) };
}

export async function readParts(
  files: Pick<Workspace, 'read'>,
  template: string,
  data: string | undefined,
): Promise<Parts> {
  if (!isHtmlPath(template)) throw new SidelongError('invalid_input', 'A template must be an .html file.');
  const parts = {
    template: await readPart(files, template),
    data: data ? await readPart(files, data) : undefined,
  };
  if (parts.data) dataOf(parts.data);
  return parts;
}

/** The file chooses its paths, so it must not be able to put a map or a skill in place. */
function privatePath(path: string): string {
  assertSafePath(path);
  const own = path.replace(`scopes/${scopeOf(path)}/`, 'scopes/private/');
  if (isGeneratedPath(own)) return own;
  throw new SidelongError('invalid_path', `${path} is not in a site's overlays or reports folder.`);
}

function placed({ template, data }: Parts): { path: string; bytes: Uint8Array }[] {
  const files = [template, ...(data ? [data] : [])].map(({ path, text }) => ({
    path: privatePath(path),
    bytes: encodeText(text),
  }));
  assertNoSecrets({ template: template.text, data: data && dataOf(data) });
  return files;
}

/** The stored files that an import would overwrite, each with the lines that would change. */
export async function overwrittenBy(
  workspace: Workspace,
  parts: Parts,
): Promise<{ path: string; lines?: string[] }[]> {
  const overwritten = [];
  for (const { path, bytes } of placed(parts)) {
    const before = await workspace.read(path);
    if (before && decodeText(before) !== decodeText(bytes))
      overwritten.push({ path, lines: diffLines(before, bytes) });
  }
  return overwritten;
}

/** Each path that an import wrote, with what it held before. */
export const importedSchema = z.array(z.object({ path: z.string(), before: z.optional(contentSchema) }));

export type Imported = z.infer<typeof importedSchema>;

/** Stores the parts of someone's standalone report in the private scope. */
export async function importParts(workspace: Workspace, parts: Parts): Promise<Imported> {
  const incoming = placed(parts);
  return workspace.use(async (files) => {
    const before = await files.readAll(incoming.map(({ path }) => path));
    for (const { path, bytes } of incoming) await files.write(path, bytes);
    return incoming.map(({ path }, at) => ({ path, before: before[at] && toContent(before[at]) }));
  });
}

export function undoImport(workspace: Workspace, imported: Imported): Promise<void> {
  return workspace.use(async (files) => {
    for (const { path, before } of imported)
      await (before ? files.write(privatePath(path), toBytes(before)) : files.discard(privatePath(path)));
  });
}
