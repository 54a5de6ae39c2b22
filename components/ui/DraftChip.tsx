import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageStrings } from '../strings/messages.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { IconButton } from './buttons.tsx';

interface DraftChipProps {
  icon: ReactNode;
  label: string;
  /** Absent once the message is sent. */
  onRemove?: () => void;
}

/** Something that goes with a message: a file, a selection, a tab. */
export function DraftChip({ icon, label, onRemove }: DraftChipProps): ReactNode {
  const strings = useStrings(messageStrings);
  return (
    <span className="draft-chip" title={label}>
      {icon}
      <span className="truncate" dir="auto">
        {label}
      </span>
      {onRemove && <IconButton icon={X} label={fill(strings.remove, { name: label })} onClick={onRemove} />}
    </span>
  );
}
