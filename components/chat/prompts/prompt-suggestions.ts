import { promptStrings } from '../../strings/prompts.ts';
import { restore } from '../draft.ts';
import type { MenuSource } from '../menu/menu-source.ts';

export const promptSuggestions: MenuSource = async ({ session, draft, navigate, localize }) => [
  ...(await session.request('prompts.list')).map(({ name, text }) => ({
    label: `/${name}`,
    detail: text.slice(0, 200),
    choose: () => restore(draft, { text }),
  })),
  { label: '/prompts', detail: localize(promptStrings).promptsManage, choose: () => navigate('prompts') },
];
