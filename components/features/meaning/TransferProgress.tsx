import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatSize } from '../../models/browser/format-size.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { useSession } from '../../view/session-context.ts';
import { meaningStrings } from './strings.ts';

export function TransferProgress({ bytes, totalBytes }: { bytes: number; totalBytes: number }): ReactNode {
  const strings = useStrings(meaningStrings);
  const session = useSession();
  return (
    <div className="row">
      <progress aria-label={strings.meaningTitle} max={totalBytes} value={bytes} />
      <span className="muted">
        {fill(strings.meaningProgress, { done: formatSize(bytes), total: formatSize(totalBytes) })}
      </span>
      <IconButton icon={X} label={strings.meaningCancel} onClick={() => session.command('meaning.remove')} />
    </div>
  );
}
