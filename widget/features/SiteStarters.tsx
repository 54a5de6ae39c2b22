import type { ReactNode } from 'react';
import { Starter } from '../../components/ui/Starter.tsx';
import { usePanelOptions } from '../../components/view/panel-options.ts';
import { useSession } from '../../components/view/session-context.ts';

export function SiteStarters(): ReactNode {
  const session = useSession();
  const { starters = [] } = usePanelOptions();
  return starters
    .map((starter) => (typeof starter === 'string' ? { label: starter, prompt: starter } : starter))
    .map(({ label, ...starter }, index) => (
      <Starter
        // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and a starter holds no state
        key={index}
        label={label}
        onChoose={() =>
          'action' in starter
            ? session.command('replay.choose', starter.action)
            : session.command('chat.send', { text: starter.prompt })
        }
      />
    ));
}
