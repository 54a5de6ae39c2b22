import { LoaderCircle, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { commonStrings } from '../strings/common.ts';
import { historyStrings } from '../strings/history.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton, LinkButton } from '../ui/buttons.tsx';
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
        <LinkButton
          ref={button}
          label={strings.historyUndo}
          onClick={() => {
            onLeave();
            void undo();
          }}
        />
      )}
      {status?.cancel && <LinkButton label={strings.historyCancel} onClick={status.cancel} />}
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
