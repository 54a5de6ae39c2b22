import type { ReactNode } from 'react';
import { SavedPromptsSection } from '../chat/prompts/SavedPrompts.tsx';
import { useSessionState } from '../session-context.ts';
import { useStyles } from '../ui/styles.ts';
import { AppearanceSettings } from './AppearanceSettings.tsx';
import { ModelSettings } from './ModelSettings.tsx';
import css from './Settings.css?inline';

/** The same in the panel, the popup, the options page and the widget. `children` are sections of that place's own. */
export function Settings({ children }: { children?: ReactNode }): ReactNode {
  useStyles(css);
  const modelFixed = useSessionState((state) => state.modelFixed);
  return (
    <div className="column settings">
      {!modelFixed && <ModelSettings />}
      <SavedPromptsSection />
      <AppearanceSettings />
      {children}
    </div>
  );
}
