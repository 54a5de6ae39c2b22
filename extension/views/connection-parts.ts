import { createElement } from 'react';
import { deferred } from '../../components/ui/deferred.tsx';

const ConnectionSettings = deferred(
  async () => (await import('../../components/connections/ConnectionSettings.tsx')).ConnectionSettings,
);
const BridgeBar = deferred(
  async () => (await import('../../components/connections/BridgeBar.tsx')).BridgeBar,
  { quiet: true },
);

export const connectionParts = {
  settings: createElement(ConnectionSettings),
  footer: createElement(BridgeBar),
};
