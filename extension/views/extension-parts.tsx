import type { HostPartNodes } from '../../components/host-parts.ts';
import { deferred } from '../../components/ui/deferred.tsx';

const Workspace = deferred(async () => (await import('./Workspace.tsx')).Workspace);
const ConnectionSettings = deferred(
  async () => (await import('../../components/connections/ConnectionSettings.tsx')).ConnectionSettings,
);
const BridgeBar = deferred(
  async () => (await import('../../components/connections/BridgeBar.tsx')).BridgeBar,
  { quiet: true },
);

export const extensionParts: HostPartNodes = {
  workspace: <Workspace />,
  settings: <ConnectionSettings />,
  footer: <BridgeBar />,
};
