import type { ReactNode } from 'react';
import { settingsStrings } from '../strings/settings.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Section } from '../ui/Section.tsx';
import { Slot } from '../view/features.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';

export function AppearanceSettings(): ReactNode {
  const strings = useStrings(settingsStrings);
  const session = useSession();
  const theme = useSessionState((state) => state.theme);

  return (
    <Section title={strings.settingsAppearance}>
      <label className="field">
        {strings.settingsTheme}
        <select
          value={theme}
          onChange={({ target }) => session.command('settings.update', { theme: target.value })}
        >
          {(['system', 'light', 'dark'] as const).map((value) => (
            <option key={value} value={value}>
              {strings[`settingsTheme_${value}`]}
            </option>
          ))}
        </select>
      </label>
      <Slot name="appearance" />
    </Section>
  );
}
