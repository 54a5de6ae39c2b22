import { type ReactNode, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { useDraft } from '../../view/draft.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { AddedChips } from './AddedChips.tsx';

/** The draft's chips. Its selection follows the page's, and one that was removed or sent is not offered again. */
export function DraftAdded(): ReactNode {
  const session = useSession();
  const draft = useDraft();
  const prompt = useStore(draft);
  // The whole record, not one count: the counts start again when the host restarts.
  const revisions = useSessionState((state) => state.revisions);
  const url = useSessionState(({ tab }) => tab.url);
  const offered = useRef('');

  // biome-ignore lint/correctness/useExhaustiveDependencies: a revision is the host's word that it may have changed
  useEffect(() => {
    let current = true;
    session.request('reading.selection').then(
      (selected) => {
        const key = JSON.stringify([url, selected]);
        if (!current || key === offered.current) return;
        offered.current = key;
        draft.setState({ selection: selected.text || undefined });
      },
      // Only a restart of the host fails it, and that brings a new revision.
      () => {},
    );
    return () => {
      current = false;
    };
  }, [session, draft, url, revisions]);

  return <AddedChips prompt={prompt} onChange={draft.setState} />;
}
