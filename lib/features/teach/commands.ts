import * as z from 'zod/mini';
import { attempt, SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import { textOf } from '../../base/json.ts';
import { originOf } from '../../base/site.ts';
import { decodeText } from '../../base/text-file.ts';
import { type CommandContext, command } from '../../host/command.ts';
import { latestEvents } from '../../tools/log-store.ts';
import { WORKSPACE_TOPIC, workspaceOf } from '../site-maps/tools/site-access.ts';
import { diffLines } from '../workspace/files/file-diff.ts';
import { stepsOfRun } from './from-run.ts';
import { lessonSchema } from './lesson/lesson.ts';
import { privateMapPath, writeTaught } from './lesson/map-file.ts';
import { assertTeachable, finishRecording, openReview, siteAccessOf, syncRecorder } from './recording.ts';
import { recurringExceptions } from './recurring.ts';
import { applyFix, breakageIn, brokenStep, fixFor } from './repair.ts';
import { changeDesk, type Repair, readDesk } from './replay/cards.ts';
import { isTaught } from './replay/replay.ts';
import { MAX_ROWS } from './replay/table.ts';
import { trailOf } from './trail.ts';

/** Every empty chat asks what is worth teaching, so only the latest reports are read. */
const MAX_REPORTS = 200;

function gone(what: string): SidelongError {
  return new SidelongError('not_found', `There is no ${what} in this tab.`);
}

/** Queries take the tab's id, or what else they depend on, so that views ask again when it changes. */
export const desk = command(z.number(), (_, { host, tab }) => readDesk(host, tab));

export const start = command(
  z.object({ description: z.string() }),
  async ({ description }, { host, tab }) => {
    await assertTeachable(host, tab);
    const recording = { origin: originOf(tab.url), description, steps: [], leaving: false };
    await changeDesk(host, tab, ({ review, ...now }) => {
      if (review || now.recording)
        throw new SidelongError('busy', 'Save or discard the action that you are teaching first.');
      return { recording, repair: undefined, chosen: undefined };
    });
    await syncRecorder(host, tab).catch(async (error: unknown) => {
      await changeDesk(host, tab, () => ({ recording: undefined }));
      throw error;
    });
  },
);

export const point = command(z.optional(z.enum(['list', 'next'])), async (pointing, { host, tab }) => {
  await changeDesk(host, tab, ({ recording }) => ({ recording: recording && { ...recording, pointing } }));
  await syncRecorder(host, tab);
});

export const finish = command(z.void(), (_, { host, tab }) => finishRecording(host, tab));

export const close = command(
  z.enum(['recording', 'review', 'repair', 'chosen', 'sheet']),
  async (part, { host, tab }) => {
    await changeDesk(host, tab, () => ({ [part]: undefined }));
    // The tab may be on a page that has no recorder to stop.
    if (part === 'recording' || part === 'repair') await attempt(() => syncRecorder(host, tab));
  },
);

export const edit = command(lessonSchema, (lesson, { host, tab }) =>
  changeDesk(host, tab, ({ review }) => ({ review: review && { ...review, lesson } })),
);

/** Adds the action to the site's private map, in place of one of that name there. */
export const save = command(lessonSchema, async (lesson, { host, tab }) => {
  const { review } = await readDesk(host, tab);
  if (!review) throw gone('action to save');
  await (await workspaceOf(host)).use(async (files) =>
    writeTaught(files, await privateMapPath(files, review.origin), lesson),
  );
  await host.changed(WORKSPACE_TOPIC);
  await changeDesk(host, tab, () => ({ review: undefined, chosen: lesson.name, saved: true }));
});

export const choose = command(z.string(), (chosen, { host, tab }) =>
  changeDesk(host, tab, () => ({ chosen, saved: false })),
);

/** Puts rows on the desk. Gives the id with which `teach.rows` runs them. */
export const setTable = command(
  z.object({
    action: z.string(),
    rows: z.array(z.record(z.string(), z.unknown())).check(z.minLength(1), z.maxLength(MAX_ROWS)),
  }),
  async ({ action, rows: inputs }, { host, tab, thread }) => {
    if (thread.controller)
      throw new SidelongError('busy', 'Stop the answer, or let it finish, before running a table.');
    const columns = [...new Set(inputs.flatMap(Object.keys))];
    const cell = (value: unknown = ''): string => textOf(value) ?? JSON.stringify(value);
    const rows = inputs.map((input) => columns.map((column) => cell(input[column])));
    const run = { id: newId(), inputs, results: [] };
    await changeDesk(host, tab, () => ({ sheet: { action, columns, rows, run } }));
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
  const bytes = path && (await actions.source.read(path));
  if (!bytes) throw gone('such action');
  return decodeText(bytes);
});

export const worthTeaching = command(z.string(), async (shelf, { host }) =>
  recurringExceptions((await latestEvents(host, MAX_REPORTS, 'policy_exception')).events, shelf),
);

async function breakage({
  host,
  tab,
  thread,
}: CommandContext): Promise<Omit<Repair, 'origin' | 'pointing'> | undefined> {
  const found = breakageIn(thread.state.conversation.messages.at(-1));
  const step = found && (await brokenStep(host, tab.url, found));
  return found && step && { ...found, ofList: !step.template };
}

/** What can be made of the conversation's last answer. */
export const offer = command(z.string(), async (_, context) => ({
  repair: Boolean(await breakage(context)),
  save: (await trailOf(context.host, context.thread)).marks.some(({ gesture }) => gesture),
}));

export const fromRun = command(z.void(), async (_, { host, tab, thread }) => {
  const [prompt, answer] = thread.state.conversation.messages.slice(-2);
  const { marks, shown } = await trailOf(host, thread);
  if (!marks[0] || prompt?.role !== 'user' || answer?.role !== 'assistant') throw gone('run to save');
  await openReview(host, tab, {
    origin: originOf(marks[0].url),
    description: prompt.text,
    steps: stepsOfRun(marks, answer.parts),
    shown,
  });
});

export const startRepair = command(z.void(), async (_, context) => {
  const { host, tab } = context;
  const found = await breakage(context);
  if (!found) throw gone('step to repair');
  await changeDesk(host, tab, () => ({
    chosen: undefined,
    repair: { ...found, origin: originOf(tab.url), pointing: false },
  }));
});

export const pointToRepair = command(z.void(), async (_, { host, tab }) => {
  await assertTeachable(host, tab);
  await changeDesk(host, tab, ({ repair }) => ({
    repair: repair && { ...repair, pointing: true, found: undefined, list: undefined },
  }));
  await syncRecorder(host, tab);
});

export const repairDiff = command(z.void(), async (_, { host, tab }) => {
  const { repair } = await readDesk(host, tab);
  if (!repair) throw gone('repair');
  const { path, before, after } = await fixFor(host, repair.origin, repair);
  return { path, lines: diffLines(before, after) };
});

export const acceptRepair = command(z.void(), async (_, { host, tab }) => {
  const { repair } = await readDesk(host, tab);
  if (!repair) throw gone('repair');
  await applyFix(host, repair.origin, repair);
  await changeDesk(host, tab, () => ({ repair: undefined, chosen: repair.action, saved: true }));
});
