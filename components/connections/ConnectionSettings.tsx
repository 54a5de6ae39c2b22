import type { ReactNode } from 'react';
import { useStyles } from '../ui/styles.ts';
import { BridgeSettings } from './BridgeSettings.tsx';
import css from './ConnectionSettings.css?inline';
import { McpSettings } from './McpSettings.tsx';

export function ConnectionSettings(): ReactNode {
  useStyles(css);
  return (
    <>
      <McpSettings />
      <BridgeSettings />
    </>
  );
}
