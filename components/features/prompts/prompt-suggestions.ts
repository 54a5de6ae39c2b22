import type { MenuSource } from '../../view/menu-source.ts';
import { beginPrompt } from './begin-prompt.ts';
import { promptStrings } from './strings.ts';

export const promptSuggestions: MenuSource = async ({ session, navigate, localize }) => [
  ...(await session.request('prompts.list')).map(({ name, text }) => ({
    label: `/${name}`,
    detail: text.slice(0, 200),
    choose: () => beginPrompt(session, { name, text }, false),
  })),
  { label: '/prompts', detail: localize(promptStrings).promptsManage, choose: () => navigate('prompts') },
];
