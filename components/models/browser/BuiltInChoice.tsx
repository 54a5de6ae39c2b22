import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toFailure } from '../../../lib/base/failure.ts';
import { prepareBuiltIn } from '../../../lib/models/on-device/built-in.ts';
import { modelStrings } from '../../strings/models.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { useSession } from '../../view/session-context.ts';
import { ChoiceRow } from '../form/ChoiceRow.tsx';

export function BuiltInChoice({ ready, onReady }: { ready: boolean; onReady(): void }): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const [download, setDownload] = useState<AbortController>();
  const [progress, setProgress] = useState<number>();

  async function prepare(): Promise<void> {
    if (download) return;
    const started = new AbortController();
    setDownload(started);
    try {
      await prepareBuiltIn(setProgress, started.signal);
      onReady();
    } catch (error) {
      if (!started.signal.aborted) session.notify(toFailure(error));
    }
    setDownload(undefined);
  }

  return (
    <div className="row">
      <ChoiceRow name={strings.modelBuiltIn} onClick={prepare}>
        {ready ? strings.modelBuiltInReady : strings.modelBuiltInDownload}
        {download && <progress aria-label={strings.modelBuiltIn} value={progress} />}
      </ChoiceRow>
      {download && <IconButton icon={X} label={strings.modelCancel} onClick={() => download.abort()} />}
    </div>
  );
}
