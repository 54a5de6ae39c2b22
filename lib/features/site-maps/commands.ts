import * as z from 'zod/mini';
import { command } from '../../host/command.ts';
import { describeAction, type ListedAction } from './actions/list.ts';
import { siteAccessOf } from './tools/site-access.ts';

/** The actions that the user can run on the page. The URL is an argument so that views ask again when it changes. */
export const actions = command(z.string(), async (url, { host }): Promise<ListedAction[]> => {
  const catalog = await (await siteAccessOf(host)).actions.catalog(url);
  return catalog
    .actions()
    .map(describeAction)
    .filter(({ unavailable }) => !unavailable);
});
