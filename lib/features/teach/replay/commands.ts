import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { newId } from '../../../base/id.ts';
import { textOf } from '../../../base/json.ts';
import { command } from '../../../host/command.ts';
import { anyObject } from '../../../tools/arguments.ts';
import { siteAccessOf } from '../../site-maps/index.ts';
import { changeCards, readCards } from './cards.ts';
import { isTaught } from './replay.ts';
import { MAX_ROWS } from './topic.ts';
/** Queries take the tab's id, or what else they depend on, so that views ask again when it changes. */
export const cards = command(z.number(), (_, { host, tab }) => readCards(host, tab));

export const close = command(z.enum(['chosen', 'sheet']), (part, { host, tab }) =>
  changeCards(host, tab, () => ({ [part]: undefined })),
);

export const choose = command(z.string(), (chosen, { host, tab }) =>
  changeCards(host, tab, () => ({ chosen, saved: false })),
);

/** Opens a table of rows. Gives the id with which `teach.rows` runs them. */
export const setTable = command(
  z.object({ action: z.string(), rows: z.array(anyObject).check(z.minLength(1), z.maxLength(MAX_ROWS)) }),
  async ({ action, rows: inputs }, { host, tab, thread }) => {
    if (thread.controller)
      throw new SidelongError('busy', 'Stop the answer, or let it finish, before running a table.');
    const columns = [...new Set(inputs.flatMap(Object.keys))];
    const cell = (value: unknown = ''): string => textOf(value) ?? JSON.stringify(value);
    const rows = inputs.map((input) => columns.map((column) => cell(input[column])));
    const run = { id: newId(), inputs, results: [] };
    await changeCards(host, tab, () => ({ sheet: { action, columns, rows, run } }));
    return run.id;
  },
);

/** The names of the actions that were taught on the site. */
export const taught = command(z.string(), async (url, { host }) =>
  (await (await siteAccessOf(host)).actions.catalog(url))
    .actions()
    .filter(isTaught)
    .map(({ name }) => name),
);

/** The text of the map that holds an action. */
export const exportMap = command(z.string(), async (action, { host, tab }) => {
  const { actions } = await siteAccessOf(host);
  const path = (await actions.catalog(tab.url)).action(action)?.path;
  const file = path && (await actions.source.file(path));
  if (!file) throw new SidelongError('not_found', 'There is no such action in this tab.');
  return file.text;
});
