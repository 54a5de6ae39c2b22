import { deferred } from '../../components/ui/deferred.tsx';
import type { HostPartNodes } from '../../components/view/features.tsx';

const Workspace = deferred(async () => (await import('../features/workspace/Workspace.tsx')).Workspace);
const ConnectionSettings = deferred(
  async () => (await import('../../components/view/ConnectionSettings.tsx')).ConnectionSettings,
);
const BridgeBar = deferred(
  async () => (await import('../../components/features/bridge/BridgeBar.tsx')).BridgeBar,
  { quiet: true },
);

export const extensionParts: HostPartNodes = {
  workspace: <Workspace />,
  settings: <ConnectionSettings />,
  footer: <BridgeBar />,
};
