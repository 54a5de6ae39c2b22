import { FileBraces, FileText, Trash2, Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { historyStrings } from '../strings/history.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Button } from '../ui/buttons.tsx';
import { Callout } from '../ui/Callout.tsx';
import { FilePicker } from '../ui/FilePicker.tsx';
import { ActionMenu } from './ActionMenu.tsx';
import { siteLabel } from './labels.ts';
import type { HistoryActions } from './use-history-actions.ts';

interface ManageMenuProps {
  /** What an export covers. All sites when absent. */
  shelf?: string;
  actions: HistoryActions;
  onClear(): void;
  /** Absent where there is only one site. */
  onClearAll?(): void;
}

export function ManageMenu({ shelf, actions, onClear, onClearAll }: ManageMenuProps): ReactNode {
  const strings = useStrings(historyStrings);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <ActionMenu
        label={strings.historyManage}
        actions={[
          {
            icon: FileText,
            label: shelf ? strings.historyExportSiteMarkdown : strings.historyExportAllMarkdown,
            run: () => actions.exportShelf(shelf, 'md'),
          },
          {
            icon: FileBraces,
            label: shelf ? strings.historyExportSiteJson : strings.historyExportAllJson,
            run: () => actions.exportShelf(shelf, 'json'),
          },
          { icon: Upload, label: strings.historyImport, run: () => picker.current?.click() },
          { icon: Trash2, label: strings.historyClear, danger: true, run: onClear },
          ...(onClearAll
            ? [{ icon: Trash2, label: strings.historyClearAll, danger: true, run: onClearAll }]
            : []),
        ]}
      />
      <FilePicker
        ref={picker}
        accept=".json,application/json"
        onPick={([file]) => actions.importFrom(file)}
      />
    </>
  );
}

export function ConfirmClear({
  shelf,
  onDone,
}: {
  /** All sites when absent. */
  shelf?: string;
  onDone(confirmed: boolean): void;
}): ReactNode {
  const strings = useStrings(historyStrings);
  return (
    <Callout
      tone="danger"
      role="alertdialog"
      aria-label={shelf ? strings.historyClear : strings.historyClearAll}
    >
      <p>
        {shelf
          ? fill(strings.historyClearQuestion, { site: siteLabel(shelf, strings) })
          : strings.historyClearAllQuestion}
      </p>
      <div className="actions">
        <Button label={strings.historyClearConfirm} onClick={() => onDone(true)} />
        {/* A dialog takes the focus, on its harmless choice. */}
        <Button label={strings.historyCancel} autoFocus onClick={() => onDone(false)} />
      </div>
    </Callout>
  );
}
