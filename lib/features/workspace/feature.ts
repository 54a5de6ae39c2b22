import { oncePer } from '../../base/once-per.ts';
import { httpUrl } from '../../base/url.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import { type Tool, withNeeds } from '../../tools/tool.ts';
import { WORKSPACE_TOPIC } from '../site-maps/index.ts';
import type { Workspace } from './files/workspace.ts';

declare module '../../host/feature.ts' {
  interface Features {
    workspace: FeatureWith<typeof import('./commands.ts')> & { open(): Promise<Workspace> };
  }
}

const openOnce = oncePer(
  async ({ store }: Host) => new (await import('./files/workspace.ts')).Workspace(store),
);

/** Site memory in plain files, which the user uploads, reviews and downloads. */
export function workspace(
  host: Host,
  open = (): Promise<Workspace> => openOnce(host),
): Features['workspace'] {
  const remember = async (): Promise<Tool> =>
    withNeeds((await import('./remember-tool.ts')).rememberTool, {
      workspace: await open(),
      changed: () => host.changed(WORKSPACE_TOPIC),
    });
  return {
    name: 'workspace',
    open,
    commands: () => import('./commands.ts'),
    tools: async (run, tab) => (!run.private && tab && httpUrl(tab.url) ? [await remember()] : []),
    moreTools: async () => [{ ...(await remember()), hidden: true }],
  };
}
