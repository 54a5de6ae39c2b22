import type { ReactNode } from 'react';
import { BridgeSettings } from '../features/bridge/BridgeSettings.tsx';
import { McpSettings } from '../features/mcp/McpSettings.tsx';
import { useStyles } from '../ui/styles.ts';
import css from './ConnectionSettings.css?inline';

export function ConnectionSettings(): ReactNode {
  useStyles(css);
  return (
    <>
      <McpSettings />
      <BridgeSettings />
    </>
  );
}
