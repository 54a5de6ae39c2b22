import { Check, FileBraces, FileText, Pencil, Pin, PinOff, Trash2, X } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { MAX_TITLE_LENGTH } from '../../lib/store/history/limits.ts';
import type { Entry } from '../../lib/store/history/search.ts';
import { historyStrings } from '../strings/history.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { BareField } from '../ui/fields.tsx';
import { onKeys } from '../ui/keys.ts';
import { useSession, useSessionState } from '../view/session-context.ts';
import { ActionMenu } from './ActionMenu.tsx';
import { siteLabel, timeLabel } from './labels.ts';
import type { HistoryActions } from './use-history-actions.ts';

interface RowProps {
  entry: Entry;
  showSite: boolean;
  actions: HistoryActions;
  onOpen(): void;
}

function RenameForm({ title, onDone }: { title: string; onDone(title?: string): void }): ReactNode {
  const strings = useStrings(historyStrings);
  const [text, setText] = useState(title);
  const save = (): void => onDone(text.trim() || undefined);
  // Not a form, which a sandboxed frame would refuse to submit.
  return (
    <div className="row history-rename">
      <BareField
        autoFocus
        dir="auto"
        label={strings.historyTitleField}
        placeholder={undefined}
        maxLength={MAX_TITLE_LENGTH}
        value={text}
        onFocus={(event) => event.target.select()}
        onChange={setText}
        onKeyDown={onKeys({ Enter: save, Escape: onDone })}
      />
      <IconButton icon={Check} label={strings.historySave} onClick={save} />
      <IconButton icon={X} label={strings.historyCancel} onClick={() => onDone()} />
    </div>
  );
}

export function Row({ entry, showSite, actions, onOpen }: RowProps): ReactNode {
  const strings = useStrings(historyStrings);
  const session = useSession();
  const { id, pinned, excerpt } = entry;
  const isOpen = useSessionState(({ conversation }) => conversation.id === id);
  const [renaming, setRenaming] = useState(false);
  const wasRenamed = useRef(false);
  const title = entry.title || strings.historyUntitled;

  function finishRenaming(newTitle?: string): void {
    if (newTitle) void session.command('history.amend', { id, title: newTitle });
    wasRenamed.current = true;
    setRenaming(false);
  }

  if (renaming) {
    return (
      <li>
        <RenameForm title={entry.title} onDone={finishRenaming} />
      </li>
    );
  }
  return (
    <li className="row history-row">
      <button
        type="button"
        className="row-button history-entry"
        aria-current={isOpen || undefined}
        // biome-ignore lint/a11y/noAutofocus: takes the focus back from the field that it replaces
        autoFocus={wasRenamed.current}
        onClick={onOpen}
      >
        <span className="truncate" dir="auto">
          {title}
        </span>
        {excerpt && (
          <span className="muted clamp history-excerpt" dir="auto">
            {excerpt.before}
            <mark>{excerpt.match}</mark>
            {excerpt.after}
          </span>
        )}
        <span className="muted row tight history-facts">
          {pinned && <Pin role="img" aria-label={strings.historyPinned} />}
          {showSite && <span className="truncate">{siteLabel(entry.shelf, strings)}</span>}
          <time>{timeLabel(entry.updatedAt)}</time>
        </span>
      </button>
      <ActionMenu
        label={fill(strings.historyActionsFor, { title })}
        actions={[
          { icon: Pencil, label: strings.historyRename, run: () => setRenaming(true) },
          {
            icon: pinned ? PinOff : Pin,
            label: pinned ? strings.historyUnpin : strings.historyPin,
            run: () => session.command('history.amend', { id, pinned: !pinned }),
          },
          {
            icon: FileText,
            label: strings.historyExportMarkdown,
            run: () => actions.exportOne(entry, 'md'),
          },
          {
            icon: FileBraces,
            label: strings.historyExportJson,
            run: () => actions.exportOne(entry, 'json'),
          },
          { icon: Trash2, label: strings.historyDelete, danger: true, run: () => actions.remove(id) },
        ]}
      />
    </li>
  );
}
