import type { ReactNode } from 'react';
import { settingsStrings } from '../../../components/strings/settings.ts';
import { Select } from '../../../components/ui/fields.tsx';
import { useSession } from '../../../components/view/session-context.ts';
import { useHostQuery } from '../../../components/view/use-host-query.ts';

export function ToolbarField(): ReactNode {
  const session = useSession();
  const { data } = useHostQuery('settings', 'settings.read');
  if (!data) return null;
  return (
    <Select
      label={settingsStrings.settingsToolbar}
      value={data.toolbarOpens}
      values={['panel', 'popup']}
      nameOf={(value) => settingsStrings[`settingsToolbar_${value}`]}
      onChange={(toolbarOpens) => session.command('settings.update', { toolbarOpens })}
    />
  );
}
