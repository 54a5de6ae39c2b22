import * as z from 'zod/mini';
import { SidelongError } from '../../common/failure.ts';
import type { Host } from '../../session/host.ts';

const KEY = 'grants';
const VERSION = 1;

export const grantSchema = z.object({
  origin: z.string(),
  tool: z.string(),
  version: z.optional(z.string()),
});
const storedSchema = z.object({ version: z.literal(VERSION), grants: z.array(grantSchema) });
const newerSchema = z.object({ version: z.number().check(z.gt(VERSION)) });

/** Always allow: one tool, or one version of a stored action, on one site. */
export type Grant = z.infer<typeof grantSchema>;

/** A record that is damaged, or from a newer version, grants nothing. */
function grantsIn(stored: unknown): Grant[] {
  return storedSchema.safeParse(stored).data?.grants ?? [];
}

function same(a: Grant, b: Grant): boolean {
  return a.origin === b.origin && a.tool === b.tool;
}

export async function listGrants(host: Host): Promise<Grant[]> {
  return grantsIn((await host.platform.store.get([KEY]))[0]);
}

export async function isGranted(host: Host, grant: Grant): Promise<boolean> {
  return (await listGrants(host)).some((each) => same(each, grant) && each.version === grant.version);
}

export async function setGrant(host: Host, grant: Grant, granted: boolean): Promise<void> {
  await host.platform.store.update([KEY], ([stored]) => {
    if (newerSchema.safeParse(stored).success) {
      throw new SidelongError(
        'grants_newer',
        'A newer Sidelong stored these permissions. Update to change them.',
      );
    }
    const others = grantsIn(stored).filter((each) => !same(each, grant));
    return { [KEY]: { version: VERSION, grants: granted ? [...others, grant] : others } };
  });
  await host.changed('permissions');
}
