import type { Conversation } from '../../lib/chat/transcript.ts';
import type { Session } from '../../lib/host/store.ts';
import { readArchive, writeArchive } from '../../lib/store/history/archive.ts';
import { batchOf } from '../../lib/store/history/batch.ts';
import { type AnswerNotes, toMarkdown } from '../../lib/store/history/markdown-export.ts';
import type { Restored } from '../../lib/store/history/restore.ts';
import { download } from '../ui/download.ts';

export type ExportFormat = 'md' | 'json';
export type Progress = (done: number, total: number) => void;

export interface ImportTally extends Record<Restored, number> {
  faults: string[];
}

/** Downloads conversations as one file. Resolves to how many were still there. */
export async function exportConversations(
  session: Session,
  ids: string[],
  { name, format, notes }: { name: string; format: ExportFormat; notes: AnswerNotes },
  progress: Progress,
): Promise<number> {
  const conversations: Conversation[] = [];
  for (let done = 0; done < ids.length; ) {
    progress(done, ids.length);
    const batch = await session.request('history.read', { ids: ids.slice(done) });
    conversations.push(...batch.filter((conversation) => conversation !== null));
    done += batch.length;
  }
  const file =
    format === 'json'
      ? new Blob(writeArchive(conversations), { type: 'application/json' })
      : new Blob(
          conversations.map((one, index) => (index ? '\n' : '') + toMarkdown(one, notes)),
          { type: 'text/markdown' },
        );
  const stem = (name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');
  download(file, `sidelong-${[...stem].slice(0, 50).join('') || 'history'}.${format}`);
  return conversations.length;
}

/** When the signal aborts it stops, and keeps what it has stored. */
export async function importFile(
  session: Session,
  file: File,
  progress: Progress,
  signal: AbortSignal,
): Promise<ImportTally> {
  const { conversations, faults } = await readArchive(file);
  const tally: ImportTally = { added: 0, updated: 0, unchanged: 0, faults };
  try {
    for (let done = 0; done < conversations.length && !signal.aborted; ) {
      progress(done, conversations.length);
      const batch = await batchOf(conversations.slice(done), (conversation) => conversation);
      for (const outcome of await session.request('history.restore', { conversations: batch, more: true }))
        tally[outcome]++;
      done += batch.length;
    }
  } finally {
    await session.request('history.restore', { conversations: [] });
  }
  return tally;
}
