import * as z from 'zod/mini';
import { versionedRecord } from '../store/versions.ts';
import type { Services } from './services.ts';

export const grantSchema = z.object({
  origin: z.string(),
  tool: z.string(),
  version: z.optional(z.string()),
});

/** Always allow: one tool, or one version of a stored action, on one site. */
export type Grant = z.infer<typeof grantSchema>;

/** A record that is damaged, or from a newer version, grants nothing. */
const record = versionedRecord({
  key: 'grants',
  version: 1,
  holds: 'permissions',
  schema: z.object({ grants: z.array(grantSchema) }),
  empty: { grants: [] },
});

function same(a: Grant, b: Grant): boolean {
  return a.origin === b.origin && a.tool === b.tool;
}

export async function listGrants(host: Services): Promise<Grant[]> {
  return (await record.read(host.store)).grants;
}

export async function isGranted(host: Services, grant: Grant): Promise<boolean> {
  return (await listGrants(host)).some((each) => same(each, grant) && each.version === grant.version);
}

export async function setGrant(host: Services, grant: Grant, granted: boolean): Promise<void> {
  await record.change(host.store, ({ grants }) => {
    const others = grants.filter((each) => !same(each, grant));
    return { grants: granted ? [...others, grant] : others };
  });
  await host.changed('permissions');
}
