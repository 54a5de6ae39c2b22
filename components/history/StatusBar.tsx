import { LoaderCircle, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { commonStrings } from '../strings/common.ts';
import { historyStrings } from '../strings/history.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/IconButton.tsx';
import type { HistoryActions } from './use-history-actions.ts';

export function StatusBar({
  actions: { status, undoable, undo, dismiss },
  onLeave,
}: {
  actions: HistoryActions;
  /** The button that had the focus is about to go. */
  onLeave(): void;
}): ReactNode {
  const strings = useStrings(historyStrings);
  const common = useStrings(commonStrings);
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
            onLeave();
            void undo();
          }}
        >
          {strings.historyUndo}
        </button>
      )}
      {status && status.tone !== 'busy' && (
        <IconButton
          icon={X}
          label={common.dismiss}
          onClick={() => {
            onLeave();
            dismiss();
          }}
        />
      )}
    </div>
  );
}
