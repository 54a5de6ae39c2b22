import { restore } from '../../view/draft.ts';
import type { MenuSource } from '../../view/menu-source.ts';
import { promptStrings } from './strings.ts';

export const promptSuggestions: MenuSource = async ({ session, draft, navigate, localize }) => [
  ...(await session.request('prompts.list')).map(({ name, text }) => ({
    label: `/${name}`,
    detail: text.slice(0, 200),
    choose: () => restore(draft, { text }),
  })),
  { label: '/prompts', detail: localize(promptStrings).promptsManage, choose: () => navigate('prompts') },
];
