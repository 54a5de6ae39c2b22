import * as z from 'zod/mini';
import { attempt, SidelongError } from '../../base/failure.ts';
import { originOf } from '../../base/site.ts';
import { type CommandContext, command } from '../../host/command.ts';
import { latestEvents } from '../../tools/log-store.ts';
import { siteAccessOf, WORKSPACE_TOPIC } from '../site-maps/index.ts';
import { diffLines, workspaceOf } from '../workspace/index.ts';
import { stepsOfRun } from './from-run.ts';
import { lessonSchema } from './lesson/lesson.ts';
import { privateMapPath, writeTaught } from './lesson/map-file.ts';
import { changeAction } from './manage.ts';
import { endPartnership } from './other-tab.ts';
import { assertTeachable, finishRecording, openReview, syncRecorder } from './recording.ts';
import { recurringExceptions } from './recurring.ts';
import { applyFix, breakageIn, brokenStep, fixFor } from './repair.ts';
import { changeCards, type Repair, readCards } from './replay/cards.ts';
import { trailOf } from './trail.ts';

/** Every empty chat asks what is worth teaching, so only the latest justifications are read. */
const MAX_JUSTIFICATIONS = 200;

function gone(what: string): SidelongError {
  return new SidelongError('not_found', `There is no ${what} in this tab.`);
}

export const start = command(
  z.object({ description: z.string() }),
  async ({ description }, { host, tab }) => {
    await assertTeachable(host, tab);
    const recording = { origin: originOf(tab.url), description, steps: [], leaving: false };
    await changeCards(host, tab, ({ review, ...now }) => {
      if (review || now.recording)
        throw new SidelongError('busy', 'Save or discard the action that you are teaching first.');
      return { recording, repair: undefined, chosen: undefined };
    });
    await syncRecorder(host, tab).catch(async (error: unknown) => {
      await changeCards(host, tab, () => ({ recording: undefined }));
      throw error;
    });
  },
);

export const point = command(
  z.optional(z.enum(['list', 'next', 'output'])),
  async (pointing, { host, tab }) => {
    await changeCards(host, tab, ({ recording }) => ({ recording: recording && { ...recording, pointing } }));
    await syncRecorder(host, tab);
  },
);

export const finish = command(z.void(), (_, { host, tab }) => finishRecording(host, tab));

export const close = command(
  z.enum(['recording', 'review', 'repair', 'picking']),
  async (part, { host, tab }) => {
    await changeCards(host, tab, () => ({ [part]: undefined }));
    if (part === 'recording') await endPartnership(host, tab);
    // The tab may be on a page that has no recorder to stop.
    if (part !== 'review') await attempt(() => syncRecorder(host, tab));
  },
);

export const edit = command(lessonSchema, (lesson, { host, tab }) =>
  changeCards(host, tab, ({ review }) => ({ review: review && { ...review, lesson } })),
);

/** Adds the action to the site's private map, in place of one of that name there. */
export const save = command(lessonSchema, async (lesson, { host, tab }) => {
  const { review } = await readCards(host, tab);
  if (!review) throw gone('action to save');
  await (await workspaceOf(host)).use(async (files) =>
    writeTaught(files, await privateMapPath(files, review.origin), lesson),
  );
  await host.changed(WORKSPACE_TOPIC);
  await changeCards(host, tab, () => ({ review: undefined, chosen: lesson.name, saved: true }));
});

/** With no `to`, deletes the action. Gives what `workspace.undo` takes. */
export const manage = command(
  z.object({
    name: z.string(),
    to: z.optional(
      z.object({
        name: z.string().check(z.regex(/^[\w.-]+$/)),
        description: z.string().check(z.maxLength(2000)),
      }),
    ),
  }),
  ({ name, to }, { host, tab }) => changeAction(host, tab.url, name, to),
);

/** Has the user point at a place in the page. It arrives in the cards. */
export const pick = command(z.void(), async (_, { host, tab }) => {
  await assertTeachable(host, tab);
  await changeCards(host, tab, () => ({ picking: { origin: originOf(tab.url) } }));
  await syncRecorder(host, tab);
});

export const worthTeaching = command(z.string(), async (shelf, { host }) =>
  recurringExceptions((await latestEvents(host, MAX_JUSTIFICATIONS, 'policy_exception')).events, shelf),
);

async function breakage(
  { host, tab, thread }: CommandContext,
  found = breakageIn(thread.state.conversation.messages.at(-1)),
): Promise<Omit<Repair, 'origin' | 'pointing'> | undefined> {
  const step = found && (await brokenStep(await siteAccessOf(host), tab.url, found));
  return found && step && { ...found, ofList: !step.template };
}

/** What can be made of the conversation's last answer. */
export const offer = command(z.string(), async (_, context) => {
  const { marks } = await trailOf(context.host, context.thread.state.conversation.messages);
  return { repair: Boolean(await breakage(context)), save: marks.some(({ gesture }) => gesture) };
});

export const fromRun = command(z.void(), async (_, { host, tab, thread }) => {
  const [prompt, answer] = thread.state.conversation.messages.slice(-2);
  const { marks, shown } = await trailOf(host, thread.state.conversation.messages);
  if (!marks[0] || prompt?.role !== 'user' || answer?.role !== 'assistant') throw gone('run to save');
  await openReview(host, tab, {
    origin: originOf(marks[0].url),
    description: prompt.text,
    steps: stepsOfRun(marks, answer.parts),
    shown,
  });
});

/** Repairs the step that a table's row stopped at, or else the last answer's. */
export const startRepair = command(
  z.optional(z.object({ action: z.string(), stepId: z.string(), cause: z.string() })),
  async (ofRow, context) => {
    const { host, tab } = context;
    const found = await breakage(context, ofRow);
    if (!found) throw gone('step to repair');
    await changeCards(host, tab, () => ({
      chosen: undefined,
      repair: { ...found, origin: originOf(tab.url), pointing: false },
    }));
  },
);

export const pointToRepair = command(z.void(), async (_, { host, tab }) => {
  await assertTeachable(host, tab);
  await changeCards(host, tab, ({ repair }) => ({
    repair: repair && { ...repair, pointing: true, found: undefined, list: undefined },
  }));
  await syncRecorder(host, tab);
});

export const repairDiff = command(z.void(), async (_, { host, tab }) => {
  const { repair } = await readCards(host, tab);
  if (!repair) throw gone('repair');
  const { path, before, after } = await fixFor(host, repair.origin, repair);
  return { path, lines: diffLines(before, after) };
});

export const acceptRepair = command(z.void(), async (_, { host, tab }) => {
  const { repair } = await readCards(host, tab);
  if (!repair) throw gone('repair');
  await applyFix(host, repair.origin, repair);
  await changeCards(host, tab, () => ({ repair: undefined, chosen: repair.action, saved: true }));
});
