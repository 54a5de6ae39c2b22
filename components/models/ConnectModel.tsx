import { Plus } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { ModelChoice } from '../../lib/store/model-choice.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Button } from '../ui/buttons.tsx';
import { useStyles } from '../ui/styles.ts';
import { useHostQuery } from '../view/use-host-query.ts';
import { StoredModelForm } from './browser/StoredModelForm.tsx';
import css from './ConnectModel.css?inline';
import type { Draft } from './form/draft.ts';
import { NewChoices } from './NewChoices.tsx';
import { ProviderForm } from './ProviderForm.tsx';
import { SavedChoices } from './SavedChoices.tsx';

/** Connects, switches and edits models. It is both a screen of its own and a section of Settings. */
export function ConnectModel({ onChosen }: { onChosen?(): void }): ReactNode {
  useStyles(css);
  const strings = useStrings(modelStrings);
  const { data: connections } = useHostQuery('settings', 'models.connections');
  const [draft, setDraft] = useState<Draft>();
  const [adding, setAdding] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  if (!connections) return null;

  const savedFor = (provider: string): ModelChoice | undefined =>
    connections.find((choice) => choice.provider === provider);

  // Each step removes the control that led to it, so the keyboard needs a place to go on from.
  function show(next: Draft | undefined, add = false): void {
    setDraft(next && { ...savedFor(next.provider), ...next });
    setAdding(add);
    root.current?.focus({ preventScroll: true });
  }

  function chosen(): void {
    show(undefined);
    onChosen?.();
  }

  const saved = draft && savedFor(draft.provider);
  const form = { onBack: () => show(undefined, !saved), onChosen: chosen };

  return (
    <div ref={root} className="stack connect-model" tabIndex={-1}>
      {saved?.provider === 'wllama' ? (
        <StoredModelForm saved={saved} {...form} />
      ) : draft ? (
        <ProviderForm draft={draft} saved={saved !== undefined} {...form} />
      ) : (
        <>
          {connections.length > 0 && <SavedChoices connections={connections} open={show} onChosen={chosen} />}
          {adding || !connections.length ? (
            <NewChoices connections={connections} open={show} onChosen={chosen} />
          ) : (
            <Button icon={Plus} label={strings.modelAdd} onClick={() => show(undefined, true)} />
          )}
        </>
      )}
    </div>
  );
}
