import { chatStrings } from '../../strings/chat.ts';
import { commonStrings } from '../../strings/common.ts';
import type { MenuSource } from '../../view/menu-source.ts';

export const chatCommands: MenuSource = ({ session, navigate, localize }) => {
  const strings = localize({ ...commonStrings, ...chatStrings });
  const model = { label: '/model', detail: strings.menuModel, choose: () => navigate('models') };
  return [
    { label: '/new', detail: strings.newChat, choose: () => session.command('history.startNew') },
    ...(session.store.getState().state?.modelFixed ? [] : [model]),
  ];
};
