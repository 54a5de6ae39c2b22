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
import { encodeText, type Workspace } from '../workspace/index.ts';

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

/** Stores the parts of someone's standalone report in the private scope, and gives their paths. */
export async function importParts(workspace: Workspace, { template, data }: Parts): Promise<string[]> {
  const placed = [template, ...(data ? [data] : [])].map(({ path, text }) => {
    assertSafePath(path);
    const own = path.replace(`scopes/${scopeOf(path)}/`, 'scopes/private/');
    // The file chooses its paths, so it must not be able to put a map or a skill in place.
    if (isGeneratedPath(own)) return { path: own, text };
    throw new SidelongError('invalid_path', `${path} is not in a site's overlays or reports folder.`);
  });
  assertNoSecrets({ template: template.text, data: data && dataOf(data) });
  await workspace.use(async (files) => {
    for (const { path, text } of placed) await files.write(path, encodeText(text));
  });
  return placed.map(({ path }) => path);
}
