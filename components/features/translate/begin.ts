import { createStore } from 'zustand/vanilla';
import { attempt } from '../../../lib/base/failure.ts';
import { download } from '../../../lib/features/translate/built-in.ts';
import type { Session } from '../../../lib/host/store.ts';

/** How far Chrome is with its languages, while it downloads them. */
export const downloading = createStore<{ share?: number }>(() => ({}));

/** The download is the view's to start, since the click was there. */
export async function beginTranslating(
  session: Session,
  choice: { language?: string; both?: boolean } = {},
): Promise<void> {
  const pageNow = (): string => JSON.stringify(session.store.getState().state?.tab, ['id', 'url']);
  const page = pageNow();
  const found = await attempt(() => session.request('translate.languages'));
  if (!found.ok) return session.notify(found.failure);
  await download(found.value.from, choice.language ?? found.value.to, (share) =>
    downloading.setState({ share }),
  );
  downloading.setState({ share: undefined });
  if (page === pageNow()) await session.command('translate.start', choice);
}
