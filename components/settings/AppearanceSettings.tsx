import type { ReactNode } from 'react';
import { settingsStrings } from '../strings/settings.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Section } from '../ui/Section.tsx';
import { useSession, useSessionState } from '../view/session-context.ts';
import { useHostQuery } from '../view/use-host-query.ts';

export function AppearanceSettings(): ReactNode {
  const strings = useStrings(settingsStrings);
  const session = useSession();
  const theme = useSessionState((state) => state.theme);
  const inExtension = useSessionState(({ platform }) => platform === 'extension');
  const { data: settings } = useHostQuery('settings', 'settings.read');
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
      {inExtension && settings && (
        <label className="field">
          {strings.settingsToolbar}
          <select
            value={settings.toolbarOpens}
            onChange={({ target }) => session.command('settings.update', { toolbarOpens: target.value })}
          >
            <option value="panel">{strings.settingsToolbar_panel}</option>
            <option value="popup">{strings.settingsToolbar_popup}</option>
          </select>
        </label>
      )}
    </Section>
  );
}
