import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { newId } from '../../../base/id.ts';
import { type JsonObject, textOf } from '../../../base/json.ts';
import { originOf } from '../../../base/site.ts';
import { command } from '../../../host/command.ts';
import type { Host } from '../../../host/host.ts';
import { anyObject } from '../../../tools/arguments.ts';
import { siteAccessOf } from '../../site-maps/index.ts';
import { MAX_ROWS } from '../table/plan.ts';
import { changeCards, readCards } from './cards.ts';
import { isTaught } from './replay.ts';
import { activeSheets } from './rows-tool.ts';
import { type Sheet, Sheets, sheetSchema } from './sheets.ts';
import { TEACH_TOPIC } from './topic.ts';

/** Queries take the tab's id, or what else they depend on, so that views ask again when it changes. */
export const cards = command(z.number(), (_, { host, tab }) => readCards(host, tab));

export const close = command(z.enum(['chosen', 'sheet']), (part, { host, tab }) =>
  changeCards(host, tab, () => ({ [part]: undefined })),
);

export const choose = command(z.string(), (chosen, { host, tab }) =>
  changeCards(host, tab, () => ({ chosen, saved: false })),
);

function gridOf(inputs: JsonObject[]): Pick<Sheet, 'columns' | 'rows'> {
  const columns = [...new Set(inputs.flatMap(Object.keys))];
  const cell = (value: unknown = ''): string => textOf(value) ?? JSON.stringify(value);
  return { columns, rows: inputs.map((input) => columns.map((column) => cell(input[column]))) };
}

/** Opens a table of rows. Gives the id with which `teach.rows` runs them. */
export const setTable = command(
  z.object({ action: z.string(), rows: z.array(anyObject).check(z.minLength(1), z.maxLength(MAX_ROWS)) }),
  async ({ action, rows: inputs }, { host, tab, thread }) => {
    if (thread.controller)
      throw new SidelongError('busy', 'Stop the answer, or let it finish, before running a table.');
    const run = { inputs, results: inputs.map(() => null) };
    const sheet = { id: newId(), origin: originOf(tab.url), name: action, action, ...gridOf(inputs), run };
    await new Sheets(host).add(sheet, thread.state.private ? thread.state.conversation.id : undefined);
    await changeCards(host, tab, () => ({ sheet: sheet.id }));
    return sheet.id;
  },
);

export const sheet = command(z.string(), (id, { host }) => new Sheets(host).read(id));

export const sheets = command(z.string(), (url, { host }) => new Sheets(host).on(originOf(url)));

export const openSheet = command(z.string(), async (id, { host, tab }) => {
  if (!(await new Sheets(host).read(id))) throw new SidelongError('not_found', 'That table was deleted.');
  await changeCards(host, tab, () => ({ sheet: id }));
});

async function changeSheet(host: Host, id: string, edit: (sheet: Sheet) => Sheet): Promise<void> {
  if (activeSheets.has(id)) throw new SidelongError('busy', 'Stop the table, or let it finish, first.');
  await new Sheets(host).change(id, edit);
  await host.changed(TEACH_TOPIC);
}

/** Has rows that did not work wait for the next run, one of them perhaps with other arguments. */
export const retryRows = command(
  z.object({ id: z.string(), rows: z.array(z.int()), input: z.optional(anyObject) }),
  ({ id, rows, input }, { host }) =>
    changeSheet(host, id, (sheet) => {
      const { run } = sheet;
      if (!run) return sheet;
      const isRetried = (at: number): boolean => rows.includes(at) && run.results[at]?.status !== 'done';
      const inputs = run.inputs.map((before, at) => (isRetried(at) && input) || before);
      const results = run.results.map((result, at) => (isRetried(at) ? null : result));
      return { ...sheet, ...gridOf(inputs), run: { inputs, results } };
    }),
);

/** A table's rows are the record of what was sent, so only a collected list's can be changed. */
export const editSheet = command(
  z.pick(sheetSchema, { id: true, name: true, rows: true }),
  ({ id, name, rows }, { host }) =>
    changeSheet(host, id, (sheet) => ({ ...sheet, name, rows: sheet.run ? sheet.rows : rows })),
);

/** Gives what `restoreSheet` takes. */
export const removeSheet = command(z.string(), async (id, { host }) => {
  await changeSheet(host, id, (sheet) => sheet);
  const all = new Sheets(host);
  const removed = { sheet: await all.read(id), isPrivate: await all.remove(id) };
  await host.changed(TEACH_TOPIC);
  return removed;
});

export const restoreSheet = command(
  z.object({ sheet: z.optional(sheetSchema), isPrivate: z.boolean() }),
  async ({ sheet, isPrivate }, { host, thread }) => {
    if (isPrivate && !thread.state.private)
      throw new SidelongError('not_found', 'That table belongs to a private chat.');
    if (sheet) await new Sheets(host).add(sheet, isPrivate ? thread.state.conversation.id : undefined);
    await host.changed(TEACH_TOPIC);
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
