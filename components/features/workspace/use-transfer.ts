import { useState } from 'react';
import { type Failure, toFailure } from '../../../lib/base/failure.ts';
import { checkEncodings } from '../../../lib/features/workspace/files/check-encodings.ts';
import {
  type Checkout,
  type CheckoutSummary,
  readCheckout,
} from '../../../lib/features/workspace/files/checkout.ts';
import { download, type PlannedFile, planDownload } from '../../../lib/features/workspace/files/download.ts';
import { type Loss, lossFrom, snapshot } from '../../../lib/features/workspace/files/replace.ts';
import { type UploadOptions, upload } from '../../../lib/features/workspace/files/upload.ts';
import { Workspace } from '../../../lib/features/workspace/files/workspace.ts';
import { zipWorkspace } from '../../../lib/features/workspace/files/zip.ts';
import type { KeyValueStore } from '../../../lib/store/key-value-store.ts';
import { download as saveFile } from '../../ui/download.ts';
import { useSession } from '../../view/session-context.ts';
import { chosenFolder, pickFolder } from './browser-folders.ts';

/** Where an upload or a download stands, with what the user can do next. */
export type Transfer =
  | { step: 'idle' | 'no_folder' | 'zipped' | 'undone' }
  | { step: 'loss'; name: string; loss: Loss; replace(): void }
  | { step: 'busy'; doing: 'Reading' | 'Storing' | 'Working'; share?: number }
  | { step: 'failed'; failure: Failure }
  | { step: 'conflicts'; paths: string[]; resolve(prefer: UploadOptions['prefer']): void }
  | { step: 'uploaded'; name: string; summary: CheckoutSummary; kept: number; undo(): void }
  | { step: 'planned'; name: string; files: PlannedFile[]; write(): void }
  | { step: 'written'; name: string; files: PlannedFile[] };

export interface Transfers {
  transfer: Transfer;
  upload(files: File[]): void;
  download(): void;
  zip(): void;
  cancel(): void;
}

export function useTransfer(store: KeyValueStore): Transfers {
  const session = useSession();
  const [workspace] = useState(() => new Workspace(store));
  const [transfer, setTransfer] = useState<Transfer>({ step: 'idle' });

  async function perform(work: () => Promise<Transfer>): Promise<void> {
    setTransfer({ step: 'busy', doing: 'Working' });
    const next = await work().catch((error): Transfer => ({ step: 'failed', failure: toFailure(error) }));
    await session.command('workspace.transferred');
    setTransfer(next);
  }

  const progress =
    (doing: 'Reading' | 'Storing') =>
    (done: number, total: number): void =>
      setTransfer({ step: 'busy', doing, share: done / total });

  async function storeCheckout(checkout: Checkout, prefer?: UploadOptions['prefer']): Promise<Transfer> {
    const bringBack = await snapshot(workspace);
    const result = await upload(workspace, checkout, { prefer, onProgress: progress('Storing') });
    if (result.status === 'stored') {
      const { name, summary } = checkout;
      const undo = (): Promise<void> => perform(() => bringBack().then(() => ({ step: 'undone' })));
      return { step: 'uploaded', name, summary, kept: result.kept.length, undo };
    }
    return {
      step: 'conflicts',
      paths: result.conflicts,
      resolve: (side) => perform(() => storeCheckout(checkout, side)),
    };
  }

  async function take(files: File[]): Promise<Transfer> {
    const checkout = await readCheckout(chosenFolder(files), progress('Reading'));
    checkout.summary.problems.push(...(await checkEncodings(checkout.files.values())));
    const loss = await lossFrom(workspace, checkout);
    if (!loss) return storeCheckout(checkout);
    return { step: 'loss', name: checkout.name, loss, replace: () => perform(() => storeCheckout(checkout)) };
  }

  async function zip(): Promise<Transfer> {
    saveFile(
      new Blob([await zipWorkspace(workspace)], { type: 'application/zip' }),
      'actions.json.storage.zip',
    );
    return { step: 'zipped' };
  }

  async function plan(): Promise<Transfer> {
    const folder = await pickFolder();
    if (!folder) return { step: 'no_folder' };
    const { name } = folder;
    const files = await planDownload(workspace, folder);
    const write = async (): Promise<Transfer> => ({
      step: 'written',
      name,
      files: await download(workspace, folder, files),
    });
    return { step: 'planned', name, files, write: () => perform(write) };
  }

  return {
    transfer,
    upload: (files) => perform(() => take(files)),
    download: () => perform(globalThis.showDirectoryPicker ? plan : zip),
    zip: () => perform(zip),
    cancel: () => setTransfer({ step: 'idle' }),
  };
}
