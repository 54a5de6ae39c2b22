import { fill } from '../../strings/use-strings.ts';
import type { MenuSource } from '../../view/menu-source.ts';
import { teachStrings } from './strings.ts';

export const actionSuggestions: MenuSource = async ({ session, localize }) => {
  const strings = localize(teachStrings);
  const url = session.store.getState().state?.tab.url ?? '';
  const tables = (await session.request('replay.sheets', url)).toReversed().map(({ id, name, count }) => ({
    label: `/${fill(strings.teachResults, { name })}`,
    detail: fill(strings.teachItemCount, { count }),
    choose: () => session.command('replay.openSheet', id),
  }));
  const actions = (await session.request('site-maps.actions', url)).map(({ name, description }) => ({
    label: `/${name}`,
    detail: description,
    choose: () => session.command('replay.choose', name),
  }));
  return [...actions, ...tables];
};
