import { useState } from 'react';
import { attempt } from '../../lib/base/failure.ts';
import type { ConversationInfo } from '../../lib/chat/transcript.ts';
import type { CommandOutput } from '../../lib/host/run-command.ts';
import { historyStrings } from '../strings/history.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { useAnswerNotes } from '../view/features.tsx';
import { forgetDrafts } from '../view/forget-drafts.ts';
import { useSession } from '../view/session-context.ts';
import { siteLabel } from './labels.ts';
import { type ExportFormat, exportConversations, importFile, type Progress } from './transfer.ts';

export interface Status {
  text: string;
  tone?: 'busy' | 'danger';
  cancel?(): void;
}

interface Deleted extends NonNullable<CommandOutput<'history.remove'>> {
  wasOpen: boolean;
}

export interface HistoryActions {
  /** What the last action came to. */
  status?: Status;
  /** The id of the conversation that `undo` would bring back. */
  undoable?: string;
  /** Puts the status away, and with it the offer to undo. */
  dismiss(): void;
  remove(id: string): Promise<void>;
  undo(): Promise<void>;
  /** All sites when there is no shelf. */
  clear(shelf?: string): Promise<void>;
  exportOne(info: ConversationInfo, format: ExportFormat): Promise<void>;
  /** All sites when there is no shelf. */
  exportShelf(shelf: string | undefined, format: ExportFormat): Promise<void>;
  importFrom(file: File): Promise<void>;
}

/** The actions whose progress and result the History view reports at its foot. */
export function useHistoryActions(): HistoryActions {
  const strings = useStrings(historyStrings);
  const session = useSession();
  const loadNotes = useAnswerNotes();
  const [status, setStatus] = useState<Status>();
  const [deleted, setDeleted] = useState<Deleted[]>([]);

  async function perform(work: () => Promise<Status | undefined>): Promise<void> {
    const outcome = await attempt(work);
    setStatus(outcome.ok ? outcome.value : { text: outcome.failure.message, tone: 'danger' });
  }

  const progress =
    (template: string, cancel?: () => void): Progress =>
    (done, total) =>
      setStatus({ text: fill(template, { done, total }), tone: 'busy', cancel });

  const deletedStatus = (last?: Deleted): Status | undefined =>
    last && {
      text: fill(strings.historyDeleted, { title: last.conversation.title || strings.historyUntitled }),
    };

  async function exportIds(ids: string[], name: string, format: ExportFormat): Promise<Status> {
    const count = await exportConversations(
      session,
      ids,
      { name, format, notes: await loadNotes() },
      progress(strings.historyExporting),
    );
    return { text: fill(strings.historyExported, { count }) };
  }

  return {
    status,
    undoable: deleted.at(-1)?.conversation.id,
    dismiss: () => {
      setStatus(undefined);
      setDeleted([]);
    },
    remove: (id) =>
      perform(async () => {
        const wasOpen = session.store.getState().state?.conversation.id === id;
        const removed = await session.request('history.remove', { id });
        if (!removed) return { text: strings.historyGone };
        setDeleted((earlier) => [...earlier, { ...removed, wasOpen }]);
        return deletedStatus({ ...removed, wasOpen });
      }),
    undo: () =>
      perform(async () => {
        const last = deleted.at(-1);
        if (!last) return undefined;
        const { id, shelf } = last.conversation;
        await session.request('history.undoRemove', last);
        if (last.wasOpen) await session.request('history.open', { id, shelf });
        setDeleted((all) => all.filter((one) => one !== last));
        return deletedStatus(deleted.at(-2));
      }),
    clear: (shelf) =>
      perform(async () => {
        await session.request('history.clear', { shelf });
        forgetDrafts(session, shelf);
        setDeleted([]);
        return {
          text: shelf
            ? fill(strings.historyCleared, { site: siteLabel(shelf, strings) })
            : strings.historyClearedAll,
        };
      }),
    exportOne: ({ id, title }, format) => perform(() => exportIds([id], title, format)),
    exportShelf: (shelf, format) =>
      perform(async () => {
        const { entries } = await session.request('history.list', { shelf });
        return exportIds(
          entries.map(({ id }) => id),
          shelf ? siteLabel(shelf, strings) : '',
          format,
        );
      }),
    importFrom: (file) =>
      perform(async () => {
        const stop = new AbortController();
        const cancel = (): void => stop.abort();
        setStatus({ text: strings.historyReading, tone: 'busy', cancel });
        const { faults, ...counts } = await importFile(
          session,
          file,
          progress(strings.historyImporting, cancel),
          stop.signal,
        );
        const text = fill(
          stop.signal.aborted ? strings.historyImportStopped : strings.historyImported,
          counts,
        );
        const [cause] = faults;
        return cause
          ? {
              text: `${text} ${fill(strings.historySkipped, { count: faults.length, cause })}`,
              tone: 'danger',
            }
          : { text };
      }),
  };
}
