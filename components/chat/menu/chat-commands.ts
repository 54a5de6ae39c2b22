import { commonStrings } from '../../strings/common.ts';
import { messageStrings } from '../../strings/messages.ts';
import type { MenuContext, MenuSource, Suggestion } from '../../view/menu-source.ts';

export const chatCommands: MenuSource = ({ session, navigate, localize }) => {
  const strings = localize({ ...commonStrings, ...messageStrings });
  const model = { label: '/model', detail: strings.menuModel, choose: () => navigate('models') };
  return [
    { label: '/new', detail: strings.newChat, choose: () => session.command('history.startNew') },
    ...(session.store.getState().state?.modelFixed ? [] : [model]),
  ];
};

export function menuSources(character: string, { features }: MenuContext): MenuSource[] {
  return [
    ...(character === '/' ? [chatCommands] : []),
    ...features.flatMap(({ menus }) => menus?.[character] ?? []),
  ];
}

/** The `/` menu's entry of exactly that name, for a command that is sent before or without the menu. */
export async function findCommand(typed: string, context: MenuContext): Promise<Suggestion | undefined> {
  for (const source of menuSources('/', context)) {
    const found = (await source(context)).find(({ label }) => label.toLowerCase() === typed.toLowerCase());
    if (found) return found;
  }
  return undefined;
}
