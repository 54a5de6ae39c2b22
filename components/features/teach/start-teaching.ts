import type { Session } from '../../../lib/host/store.ts';

/** Asking to be recorded is also the user's leave for the tab, as they see it now. */
export async function startTeaching(session: Session, description = ''): Promise<void> {
  const url = session.store.getState().state?.tab.url ?? '';
  if (await session.command('permissions.allowTab', { url }))
    await session.command('teach.start', { description });
}
