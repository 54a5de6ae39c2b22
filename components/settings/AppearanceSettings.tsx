import type { ReactNode } from 'react';
import { settingsStrings } from '../strings/settings.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Select } from '../ui/fields.tsx';
import { Section } from '../ui/Section.tsx';
import { Slot } from '../view/features.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';

export function AppearanceSettings(): ReactNode {
  const strings = useStrings(settingsStrings);
  const session = useSession();
  const theme = useSessionState((state) => state.theme);

  return (
    <Section title={strings.settingsAppearance}>
      <Select
        label={strings.settingsTheme}
        value={theme}
        values={['system', 'light', 'dark']}
        nameOf={(value) => strings[`settingsTheme_${value}`]}
        onChange={(value) => session.command('settings.update', { theme: value })}
      />
      <Slot name="appearance" />
    </Section>
  );
}
