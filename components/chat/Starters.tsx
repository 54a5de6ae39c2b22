import { type ReactNode, useEffect, useState } from 'react';
import type { SavedPrompt } from '../../lib/features/prompts/commands.ts';
import { usePanelOptions } from '../view/panel-options.ts';
import { useSession, useSessionState } from '../view/session-context.ts';

/** The site's starters, then the user's pinned prompts. */
export function Starters(): ReactNode {
  const session = useSession();
  const { starters = [] } = usePanelOptions();
  const all = [
    ...starters.map((starter) =>
      typeof starter === 'string' ? { label: starter, prompt: starter } : starter,
    ),
    ...usePinnedPrompts().map(({ name, text }) => ({ label: name, prompt: text })),
  ];
  return all.map(({ label, ...starter }, index) => (
    <button
      // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and a starter holds no state
      key={index}
      type="button"
      className="button starter"
      onClick={({ detail }) =>
        detail < 2 &&
        ('action' in starter
          ? session.command('teach.choose', starter.action)
          : session.command('chat.send', { text: starter.prompt }))
      }
    >
      <bdi className="truncate">{label}</bdi>
    </button>
  ));
}

/** Not `useHostQuery`, whose library the widget cannot afford to load for an empty chat. */
function usePinnedPrompts(): SavedPrompt[] {
  const session = useSession();
  const version = useSessionState(
    ({ conversation, revisions }) => `${conversation.shelf} ${revisions.prompts}`,
  );
  const [found, setFound] = useState<{ version: string; prompts: SavedPrompt[] }>();
  useEffect(() => {
    // The starters can do without them. Settings, which lists the prompts, reports a failure.
    session.request('prompts.list').then(
      (prompts) => setFound({ version, prompts }),
      () => {},
    );
  }, [session, version]);
  return found?.version === version ? found.prompts.filter(({ pinned }) => pinned) : [];
}
