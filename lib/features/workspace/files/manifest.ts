import * as z from 'zod/mini';
import { textOf } from '../../../base/json.ts';
import { type Findings, fileName, isSafePath, type Scope, scopeNamed } from '../../site-maps/index.ts';

const manifestSchema = z.object({
  protocol: z.literal('actions.json.storage'),
  version: z.optional(z.unknown()),
  default_mount: z.optional(z.string()),
  mounts: z.optional(
    z.record(z.string(), z.object({ path: z.string(), visibility: z.optional(z.string()) })),
  ),
});

function scopeOfMount(name: string, folder: string, visibility: string | undefined): Scope {
  const declared = scopeNamed(visibility?.trim().replace(/^[a-z]+/i, (word) => word.toLowerCase()) ?? name);
  if (declared) return declared;
  // A mount that says nothing of who may see it is treated as the narrowest.
  if (visibility === undefined && name !== 'shared') return 'private';
  const byName = scopeNamed(name);
  if (byName?.startsWith('shared/')) return byName;
  return scopeNamed(`shared/${name === 'shared' ? fileName(folder) : name}`) ?? 'shared/shared';
}

/** The folders that `storage.json` mounts, with the default mount first. */
export function parseManifest(raw: unknown, findings: Findings): { folder: string; scope: Scope }[] {
  const manifest = findings.parse(manifestSchema, raw, 'invalid_manifest');
  if (!manifest) return [];
  const { version, default_mount: preferred, mounts = {} } = manifest;
  if (version !== undefined && version !== 0.1 && !textOf(version)?.startsWith('0.1')) {
    findings.at('version').warn('unknown_version', 'It is read as version 0.1.0, the only one known.');
  }
  if (preferred !== undefined && !Object.hasOwn(mounts, preferred)) {
    findings.at('default_mount').warn('unknown_mount', `No mount is named "${preferred}".`);
  }
  return Object.entries(mounts)
    .sort(([a], [b]) => Number(b === preferred) - Number(a === preferred))
    .flatMap(([name, { path, visibility }]) => {
      const folder = path.replaceAll('\\', '/').replace(/^\.(?:\/|$)|\/$/g, '');
      if (!folder || isSafePath(folder)) return { folder, scope: scopeOfMount(name, folder, visibility) };
      findings
        .at('mounts', name, 'path')
        .error('invalid_path', 'A mount must be a folder inside the workspace.');
      return [];
    });
}
