import { FileBraces, FileText, Trash2, Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { historyStrings } from '../strings/history.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { ActionMenu } from './ActionMenu.tsx';
import { siteLabel } from './labels.ts';
import type { HistoryActions } from './use-history-actions.ts';

interface ManageMenuProps {
  /** What an export covers. All sites when absent. */
  shelf?: string;
  actions: HistoryActions;
  onClear(): void;
}

export function ManageMenu({ shelf, actions, onClear }: ManageMenuProps): ReactNode {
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
        ]}
      />
      <input
        ref={picker}
        hidden
        type="file"
        accept=".json,application/json"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void actions.importFrom(file);
          // So that choosing the same file again counts as a change.
          target.value = '';
        }}
      />
    </>
  );
}

export function ConfirmClear({
  shelf,
  onDone,
}: {
  shelf: string;
  onDone(confirmed: boolean): void;
}): ReactNode {
  const strings = useStrings(historyStrings);
  return (
    <div className="callout danger" role="alertdialog" aria-label={strings.historyClear}>
      <div>
        <p>{fill(strings.historyClearQuestion, { site: siteLabel(shelf, strings) })}</p>
        <div className="actions">
          <button type="button" className="button" onClick={() => onDone(true)}>
            {strings.historyClearConfirm}
          </button>
          {/* biome-ignore lint/a11y/noAutofocus: a dialog takes the focus, on its harmless choice */}
          <button type="button" className="button" autoFocus onClick={() => onDone(false)}>
            {strings.historyCancel}
          </button>
        </div>
      </div>
    </div>
  );
}
