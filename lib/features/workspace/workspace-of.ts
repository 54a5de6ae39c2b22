import type { Host } from '../../host/host.ts';
import type { Workspace } from './files/workspace.ts';

export const workspaceOf = (host: Host): Promise<Workspace> => host.feature('workspace').open();
