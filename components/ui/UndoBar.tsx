import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { commonStrings } from '../strings/common.ts';
import { historyStrings } from '../strings/history.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton, LinkButton } from './buttons.tsx';

export function UndoBar({
  words,
  undo,
  onEnd,
}: {
  words: string;
  undo(): unknown;
  onEnd(): void;
}): ReactNode {
  const { historyUndo } = useStrings(historyStrings);
  const { dismiss } = useStrings(commonStrings);
  return (
    <div className="callout" role="status">
      <div>
        {words} <LinkButton label={historyUndo} onClick={() => void [undo(), onEnd()]} />
      </div>
      <IconButton icon={X} label={dismiss} onClick={onEnd} />
    </div>
  );
}
