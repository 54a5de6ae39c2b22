import type { ReactNode } from 'react';
import { settingsStrings } from '../../../components/strings/settings.ts';
import { useSession } from '../../../components/view/session-context.ts';
import { useHostQuery } from '../../../components/view/use-host-query.ts';

export function ToolbarField(): ReactNode {
  const session = useSession();
  const { data } = useHostQuery('settings', 'settings.read');
  if (!data) return null;
  return (
    <label className="field">
      {settingsStrings.settingsToolbar}
      <select
        value={data.toolbarOpens}
        onChange={({ target }) => session.command('settings.update', { toolbarOpens: target.value })}
      >
        <option value="panel">{settingsStrings.settingsToolbar_panel}</option>
        <option value="popup">{settingsStrings.settingsToolbar_popup}</option>
      </select>
    </label>
  );
}
