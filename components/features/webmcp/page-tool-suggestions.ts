import { fill } from '../../strings/use-strings.ts';
import type { MenuSource } from '../../view/menu-source.ts';
import { pageToolStrings } from './strings.ts';

export const pageToolSuggestions: MenuSource = async ({ session, draft, localize }) => {
  const { pageToolPrompt } = localize(pageToolStrings);
  return (await session.request('webmcp.list')).map(({ name, description }) => ({
    label: `/${name}`,
    detail: description,
    choose: () => draft.setState(({ text }) => ({ text: text + fill(pageToolPrompt, { name }) })),
  }));
};
