import type { MenuContext, Suggestion } from '../../view/menu-source.ts';
import { MENU_SOURCES } from './sources.ts';

/** The `/` menu's entry of exactly that name, for a command that is sent before or without the menu. */
export async function findCommand(typed: string, context: MenuContext): Promise<Suggestion | undefined> {
  for (const source of MENU_SOURCES['/'] ?? []) {
    const found = (await source(context)).find(({ label }) => label.toLowerCase() === typed.toLowerCase());
    if (found) return found;
  }
  return undefined;
}
