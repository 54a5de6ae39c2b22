import type { MenuSource } from '../../view/menu-source.ts';

export const actionSuggestions: MenuSource = async ({ session }) => {
  const url = session.store.getState().state?.tab.url ?? '';
  return (await session.request('site-maps.actions', url)).map(({ name, description }) => ({
    label: `/${name}`,
    detail: description,
    choose: () => session.command('replay.choose', name),
  }));
};
