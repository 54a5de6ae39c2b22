import { attempt, unwrap } from '../../../base/failure.ts';
import { listOf, textOf } from '../../../base/json.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import { httpUrl } from '../../../base/url.ts';
import type { Effect } from '../../../tools/effect.ts';
import { output, type PlannedCall, type Run, type Sight, type ToolOutput } from '../../../tools/tool.ts';
import type { ActingName } from '../primitives/catalog.ts';
import type { Happenings, Inspection, Step, Value } from '../primitives/protocol.ts';
import { attemptAction, comeToRest } from './attempt-action.ts';
import { withRefs } from './by-name.ts';
import { need } from './define.ts';
import { actThroughDialogs, type Done, dialogAnswerSchema, withAnswer } from './dialogs.ts';
import type { Driver } from './driver.ts';
import { effectOf } from './effect.ts';
import { assertAttached, fetchFiles } from './files.ts';
import { look } from './look.ts';
import { memoryOf, shownWhole } from './memory.ts';
import { report } from './report.ts';
import { type Routed, route } from './route.ts';
import { unlessStuck } from './stuck.ts';

/** These leave the page as it is. */
const UNSEEN = /^(?:clipboard\.(?:copy|read|write)|page\.fetch)$/;
const TAKES_VALUE = /^(?:form\.fill|text\.|select\.)/;
/** Site maps use these parts of a result. To a model they say nothing. */
const FOR_MAPS = new Set(
  'x y from to modifiers key fidelity input_method inserted_length before after'.split(' '),
);

function gist(value: Value, { ref }: Value): string {
  const isNews = (key: string): boolean =>
    !FOR_MAPS.has(key) && !(key === 'target' && (ref || 'moved' in value));
  return JSON.stringify(Object.fromEntries(Object.entries(value).filter(([key]) => isNews(key))));
}

function notesOn({ invalid, download, popup }: Happenings, opened: Tab | undefined): string[] {
  return [
    ...invalid.map((line) => `The form was refused at ${line}`),
    ...(download ? [`A download began: ${download}`] : []),
    ...(popup && !opened ? [`The browser blocked a new tab for ${popup}`] : []),
  ];
}

/** The tab that the action opened. One that the browser blocked is opened here, if the call's yes took in where it leads. */
async function tabOpened(
  { browser }: Driver,
  tab: Tab,
  before: Tab[],
  { destination, origin }: Inspection,
  popup?: string,
): Promise<Tab | undefined> {
  const opened = (await browser?.children(tab))?.findLast(({ id }) => !before.some((each) => each.id === id));
  const url = httpUrl(popup ?? '');
  if (opened || !url || (url.href !== destination?.url && url.origin !== origin)) return opened;
  return browser?.open(tab, url.href, true);
}

export async function planAction(
  driver: Driver,
  name: ActingName,
  given: Value,
  run: Run,
): Promise<PlannedCall & { effect: Effect }> {
  const debug = given.trusted ? need(driver.debugger, 'debugger') : undefined;
  const tab = await run.tab();
  const { signal } = run;
  const { answer, dialog, ...args } = await withRefs(driver, tab, run, given, TAKES_VALUE.test(name));
  const inspect = (sighted: boolean): Promise<Routed<Inspection>> =>
    route(driver, tab, { name, args, sighted }, async (page, call) =>
      unwrap(await unlessStuck(() => page.inspect(call), signal)),
    );
  const { done: inspection, path } = await inspect(false);
  const { files: fileNames = [] } = inspection;
  assertAttached(run, fileNames);
  const expected = dialog ? dialogAnswerSchema.parse(dialog) : undefined;
  const effect = withAnswer(effectOf(name, inspection, tab, args), inspection.origin, expected);
  const memory = UNSEEN.test(name) ? undefined : memoryOf(run);
  let sights: Sight[] | undefined;

  async function perform(): Promise<Done> {
    const call = {
      name,
      args,
      handle: inspection.handle,
      sighted: sights !== undefined,
      files: await fetchFiles(run, fileNames),
    };
    // In a widget, no later step or check may run on a page that is about to go.
    const lingers = Boolean(memory || (!driver.browser && inspection.destination));
    const once = { driver, tab, path, call, lingers, signal };
    if (UNSEEN.test(name)) return { ...(await attemptAction(once)), notes: [] };
    if (!debug) return actThroughDialogs(once, run, effect, inspection.origin, textOf(answer), expected);
    return { value: await debug.sendInput({ driver, tab, call, intent: inspection, signal }), notes: [] };
  }

  return {
    effect,
    async sight(): Promise<Sight[]> {
      const { sighting, text } = name === 'form.fill' ? {} : (await inspect(true)).done;
      sights = sighting ? [{ ...sighting, primitive: name, args, text }] : [];
      return sights;
    },
    async run(): Promise<ToolOutput> {
      // Real input may open a dialog of the browser's, behind which the page could not be looked at.
      const watching = debug ? undefined : memory;
      if (watching && !watching.shown) {
        const { page, dialog, ...shown } = shownWhole(await look(driver, tab, run));
        for (const seen of [page, dialog]) seen?.given.clear();
        watching.shown = { ...shown, page, dialog };
      }
      const before = (await driver.browser?.children(tab)) ?? [];
      const {
        value: { steps, ...value },
        happened,
        notes,
      } = await perform();
      sights?.push(...(listOf(steps) as Step[]));
      // The next call should meet the page that this one leads to. A tab that closed is that call's to report.
      if (!watching && inspection.destination && name !== 'page.fetch')
        await attempt(() => driver.browser?.settled(tab, signal));
      const opened = await tabOpened(driver, tab, before, inspection, happened?.popup);
      if (opened) {
        if (watching) await driver.browser?.group(opened, tab);
        await run.workIn(opened.id);
        await attempt(() => driver.browser?.settled(opened, signal));
      }
      if (!watching)
        return output(
          { ...value, ...(notes.length > 0 && { notes }), ...(opened && { opened_tab: opened.id }) },
          { origins: inspection.readsClipboard && ['clipboard'] },
        );

      if (opened) await comeToRest(driver, opened, [], signal);
      const now = await run.tabNow((opened ?? tab).id);
      const events = [...notes, ...(happened ? notesOn(happened, opened) : [])];
      if (opened) events.push(`It opened tab ${opened.id}, where the work goes on.`);
      else if (
        happened?.leaving &&
        now?.url === tab.url &&
        inspection.destination?.method === 'GET' &&
        inspection.destination.url !== tab.url
      )
        events.push(`The tab kept its address, so ${inspection.destination.url} may have been downloaded.`);
      const outcome = {
        notes: [gist(value, args), ...events],
        details: value,
        eventful: events.length > 0,
        scrolled: name === 'viewport.scroll',
      };
      const result = now
        ? await report(driver, now, run, watching, outcome)
        : output(value, { content: [...outcome.notes, 'The tab has closed.'].join('\n') });
      const origins = [
        originOf(tab.url),
        ...(result.origins ?? []),
        ...(inspection.readsClipboard ? ['clipboard'] : []),
      ];
      return { ...result, origins };
    },
  };
}
