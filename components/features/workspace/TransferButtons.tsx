import { Download, FileArchive, Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { KeyValueStore } from '../../../lib/store/key-value-store.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { FilePicker } from '../../ui/FilePicker.tsx';
import type { FolderAccess } from './folder-access.ts';
import { workspaceStrings } from './strings.ts';
import { TransferStatus } from './TransferStatus.tsx';
import { useTransfer } from './use-transfer.ts';

interface ButtonsProps {
  onUpload(): void;
  onDownload(): void;
  busy?: boolean;
  children?: ReactNode;
}

function Buttons({ onUpload, onDownload, busy, children }: ButtonsProps): ReactNode {
  const strings = useStrings(workspaceStrings);
  return (
    <div className="actions">
      <Button icon={Upload} label={strings.workspaceUpload} disabled={busy} onClick={onUpload} />
      <Button icon={Download} label={strings.workspaceDownload} disabled={busy} onClick={onDownload} />
      {children}
    </div>
  );
}

function InPlace({ store }: { store: KeyValueStore }): ReactNode {
  const strings = useStrings(workspaceStrings);
  const input = useRef<HTMLInputElement>(null);
  const { transfer, upload, download, zip, cancel } = useTransfer(store);
  const busy = transfer.step === 'busy';
  return (
    <>
      <Buttons busy={busy} onUpload={() => input.current?.click()} onDownload={download}>
        <Button icon={FileArchive} label={strings.workspaceZip} disabled={busy} onClick={zip} />
      </Buttons>
      <FilePicker ref={input} {...{ webkitdirectory: '' }} onPick={upload} />
      <div role="status" className="workspace-status">
        <TransferStatus transfer={transfer} onCancel={cancel} />
      </div>
    </>
  );
}

export function TransferButtons({ access }: { access: FolderAccess }): ReactNode {
  const strings = useStrings(workspaceStrings);
  if ('store' in access) return <InPlace store={access.store} />;
  return (
    <>
      <Buttons onUpload={access.openOptions} onDownload={access.openOptions} />
      <p className="muted">{strings.workspaceOpensOptions}</p>
    </>
  );
}
