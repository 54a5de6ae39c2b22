import type { ReactNode } from 'react';
import { LogSettings } from '../tools/LogSettings.tsx';
import { PermissionSettings } from '../tools/PermissionSettings.tsx';
import { useStyles } from '../ui/styles.ts';
import { useFeatures } from '../view/features.tsx';
import { useSessionState } from '../view/session-context.ts';
import { AppearanceSettings } from './AppearanceSettings.tsx';
import { ModelSettings } from './ModelSettings.tsx';
import css from './Settings.css?inline';

const CORE = [
  { name: 'permissions', order: 50, Section: PermissionSettings },
  { name: 'appearance', order: 80, Section: AppearanceSettings },
  { name: 'log', order: 90, Section: LogSettings },
];

/** The same in the panel, the popup, the options page and the widget. */
export function Settings(): ReactNode {
  useStyles(css);
  const modelFixed = useSessionState((state) => state.modelFixed);
  const added = useFeatures().flatMap(({ name, settings }) => (settings ? { name, ...settings } : []));
  const core = CORE.filter(({ name }) => !modelFixed || name !== 'log');
  const sections = [...core, ...added].sort((a, b) => a.order - b.order);
  return (
    <div className="column settings">
      {!modelFixed && <ModelSettings />}
      {sections.map(({ name, Section }) => (
        <Section key={name} />
      ))}
    </div>
  );
}
