import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { historyStrings } from '../strings/history.ts';
import { useStrings } from '../strings/use-strings.ts';
import type { HistoryActions } from './use-history-actions.ts';

export function StatusBar({
  actions: { status, undoable, undo },
  onUndo,
}: {
  actions: HistoryActions;
  onUndo(): void;
}): ReactNode {
  const strings = useStrings(historyStrings);
  const button = useRef<HTMLButtonElement>(null);

  // The row that had the focus is gone.
  useEffect(() => {
    if (undoable) button.current?.focus();
  }, [undoable]);

  return (
    <div className={status && `history-status callout ${status.tone === 'danger' ? 'danger' : ''}`}>
      {status?.tone === 'busy' && <LoaderCircle className="spin" />}
      <div role="status">{status?.text}</div>
      {undoable && (
        <button
          ref={button}
          type="button"
          className="link-button"
          onClick={() => {
            onUndo();
            void undo();
          }}
        >
          {strings.historyUndo}
        </button>
      )}
    </div>
  );
}
