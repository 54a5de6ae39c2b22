import { restore } from '../view/draft.ts';
import type { MenuContext, Suggestion } from '../view/menu-source.ts';

/** Empties the composer and asks, or runs the `/command` that it held. A refused prompt comes back. */
export async function sendDraft(context: MenuContext): Promise<void> {
  const { session, draft } = context;
  const prompt = draft.getState();
  const typed = prompt.text.trim();
  draft.setState({ text: '' }, true);

  const command = /^\/\S+$/.test(typed) ? await commandNamed(typed, context) : undefined;
  if (command) {
    restore(draft, { ...prompt, text: '' });
    command.choose();
  } else if (!(await session.command('chat.send', prompt))) restore(draft, prompt);
}

function commandNamed(typed: string, context: MenuContext): Promise<Suggestion | undefined> {
  return import('./menu/chat-commands.ts')
    .then(({ findCommand }) => findCommand(typed, context))
    .catch(() => undefined);
}
