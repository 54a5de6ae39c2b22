import { type ReactNode, useContext } from 'react';
import { SavedPromptsSection } from '../features/prompts/SavedPrompts.tsx';
import { ReadingSettings } from '../features/reading/ReadingSettings.tsx';
import { LogSettings } from '../tools/LogSettings.tsx';
import { PermissionSettings } from '../tools/PermissionSettings.tsx';
import { deferred } from '../ui/deferred.tsx';
import { useStyles } from '../ui/styles.ts';
import { HostParts } from '../view/features.tsx';
import { useSessionState } from '../view/session-context.ts';
import { AppearanceSettings } from './AppearanceSettings.tsx';
import { ModelSettings } from './ModelSettings.tsx';
import css from './Settings.css?inline';

const VoiceSettings = deferred(
  async () => (await import('../features/voice/VoiceSettings.tsx')).VoiceSettings,
);

/** The same in the panel, the popup, the options page and the widget. */
export function Settings(): ReactNode {
  useStyles(css);
  const modelFixed = useSessionState((state) => state.modelFixed);
  const hostParts = useContext(HostParts);
  const inExtension = useSessionState(({ platform }) => platform === 'extension');
  return (
    <div className="column settings">
      {!modelFixed && <ModelSettings />}
      {inExtension && <VoiceSettings />}
      <SavedPromptsSection />
      {hostParts.workspace}
      <ReadingSettings />
      <PermissionSettings />
      {hostParts.settings}
      <AppearanceSettings />
      <LogSettings />
    </div>
  );
}
