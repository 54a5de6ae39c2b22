import { Download, Pause, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DeviceModel } from '../../../lib/host/device-commands.ts';
import { nameOfFile } from '../../../lib/models/on-device/offered.ts';
import { modelStrings } from '../../strings/models.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { useSession } from '../../view/session-context.ts';
import { formatSize } from './format-size.ts';

export function StoredModel({
  model,
  onChoose,
}: {
  model: DeviceModel;
  onChoose(id: string): void;
}): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const { id, url, bytes, totalBytes, complete, downloading } = model;
  const name = nameOfFile(id);
  const size =
    complete || !totalBytes
      ? formatSize(bytes)
      : fill(strings.modelProgress, { done: formatSize(bytes), total: formatSize(totalBytes) });
  return (
    <div className="row">
      <button
        type="button"
        className="row-button row model-row"
        disabled={!complete}
        onClick={() => onChoose(id)}
      >
        <span className="row-text">
          {name}{' '}
          <span className="muted">
            {complete || downloading || !url ? size : fill(strings.modelPaused, { progress: size })}
          </span>
          {downloading && <progress aria-hidden max={totalBytes} value={totalBytes && bytes} />}
        </span>
      </button>
      {!complete && url && (
        <IconButton
          icon={downloading ? Pause : Download}
          label={fill(downloading ? strings.modelPause : strings.modelResume, { name })}
          onClick={() =>
            downloading ? session.command('device.pause', id) : session.command('device.download', url)
          }
        />
      )}
      <IconButton
        icon={Trash2}
        label={fill(strings.modelDelete, { name })}
        onClick={() => session.command('device.remove', id)}
      />
    </div>
  );
}
