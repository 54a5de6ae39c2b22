import type { Session } from '../../../lib/host/store.ts';
import { draftOf, restore } from '../../view/draft.ts';
import { askedIn } from './asked.ts';
import { blanksIn } from './blanks.ts';

/** A starter sends at once, and the menu only fills the composer. Over several tabs, either gives a table. */
export function beginPrompt(session: Session, prompt: { name: string; text: string }, sends: boolean): void {
  const { text } = prompt;
  const draft = draftOf(session);
  const shelf = session.store.getState().state?.conversation.shelf;
  if (blanksIn(text).length) askedIn(session).setState({ prompt: { ...prompt, shelf } });
  else if (sends) void sendPrompt(session, text);
  else {
    restore(draft, { text });
    draft.setState({ asTable: true });
  }
}

/** With the tabs that the draft has. */
export async function sendPrompt(session: Session, text: string, selection?: string): Promise<boolean> {
  const draft = draftOf(session);
  const { tabs } = draft.getState();
  const isSent = await session.command('chat.send', {
    text,
    selection,
    tabs,
    asTable: tabs?.length ? true : undefined,
  });
  if (isSent) draft.setState({ tabs: undefined, ...(selection && { selection: undefined }) });
  return isSent;
}
