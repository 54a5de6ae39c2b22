import * as z from 'zod/mini';
import { SidelongError, toFailure } from '../../base/failure.ts';
import { originOf, ownHosts } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { validate } from '../../base/validate.ts';
import type { Effect } from '../../tools/effect.ts';
import type { PlannedCall, Run, ToolDefinition } from '../../tools/tool.ts';
import {
  fileRefSchema,
  type Launcher,
  launcherSchema,
  MAX_LAUNCHERS,
  OVERLAY_TOOLS,
  parseSitePath,
  pathOf,
  type Report,
  reportSchema,
  scopeOf,
} from '../site-maps/index.ts';
import type { Workspace } from '../workspace/index.ts';
import type { Installed } from './launchers.ts';
import { hasSources, readSources, sourcesSchema } from './overlay-source.ts';
import { readParts } from './parts.ts';

/** How the host reaches the window in a tab. */
export interface ReportWindows {
  /** Takes the place of any report that the tab shows. Gives the new one's id. */
  show(tab: Tab, report: Report): Promise<string>;
  close(tab: Tab): Promise<void>;
  /** Puts the site's stored launchers into the page. */
  attachLaunchers(tab: Tab): Promise<void>;
}

export interface ReportNeeds {
  windows: ReportWindows;
  workspace: Workspace;
  addLaunchers(origin: string, added: Installed[]): Promise<void>;
}

const argumentsSchema = z.extend(reportSchema, {
  template: z.optional(fileRefSchema),
  data: z.optional(fileRefSchema),
  launchers: z._default(z.array(launcherSchema).check(z.maxLength(MAX_LAUNCHERS)), []),
});

function invalid(message: string): SidelongError {
  return new SidelongError('invalid_input', message);
}

function checkLauncher({
  id,
  selector,
  selectors,
  text_contains,
  text_equals,
  url_matches = '',
}: Launcher): void {
  if (!(selector || selectors?.length || text_contains || text_equals))
    throw invalid(`The launcher "${id}" needs a selector.`);
  try {
    new RegExp(url_matches);
  } catch (error) {
    throw invalid(`The launcher "${id}" has a wrong url_matches. ${toFailure(error).message}`);
  }
}

/** Whose private or shared files the report shows, other than this site's. */
function otherSources({ template, data }: Report, tab: Tab): string[] {
  return [template, data].flatMap((path) => {
    if (!path || scopeOf(path) === 'public') return [];
    const host = parseSitePath(path)?.host;
    if (!host) return 'the workspace';
    return ownHosts(tab.url).includes(host) ? [] : `https://${host}`;
  });
}

/** A script can post its data to the page around it, and the page can read a launcher, so both count as sending. */
function effectOf(report: Report, launchers: Launcher[], tab: Tab, opens: boolean): Effect {
  const summary = opens
    ? `Show "${report.title}" over the page`
    : `Add a button for "${report.title}" to the page`;
  if (!report.template && !launchers.length) return { access: 'observe', tab, summary };
  const text = [report.template, report.data, ...launchers.map((launcher) => JSON.stringify(launcher))]
    .filter(Boolean)
    .join('\n');
  return {
    access: 'act',
    tab,
    summary,
    sends: { to: originOf(tab.url), text, from: otherSources(report, tab) },
  };
}

/** What the caller gives wins over what a stored report's files say. */
async function argumentsOf(args: unknown, workspace: Workspace): Promise<z.infer<typeof argumentsSchema>> {
  const given = validate(z.looseObject(sourcesSchema.shape), args, 'arguments');
  const stored = hasSources(given) && !given.html && (await readSources(workspace, given));
  return validate(argumentsSchema, { ...stored, ...given }, 'arguments');
}

async function plan(
  opens: boolean,
  args: unknown,
  run: Run,
  { windows, workspace, addLaunchers }: ReportNeeds,
): Promise<PlannedCall> {
  const { launchers, template, data, ...rest } = await argumentsOf(args, workspace);
  const report = {
    ...rest,
    template: template ? pathOf(template) : undefined,
    data: data ? pathOf(data) : undefined,
  };
  if (Boolean(report.html) === Boolean(template)) throw invalid('Give either html or a template.');
  if (data && !template) throw invalid('Data needs a template.');
  if (!opens && !launchers.length) throw invalid('Give at least one launcher.');
  for (const launcher of launchers) checkLauncher(launcher);
  const tab = await run.tab();
  if (launchers.length && (run.private || tab.incognito))
    throw invalid('A private chat cannot store launchers.');
  if (report.template) await readParts(workspace, report.template, report.data);

  return {
    effect: effectOf(report, launchers, tab, opens),
    run: async () => {
      if (launchers.length) {
        await addLaunchers(
          originOf(tab.url),
          launchers.map((launcher) => ({ launcher, report })),
        );
        await windows.attachLaunchers(tab);
      }
      const id = opens ? await windows.show(tab, report) : undefined;
      return { details: { ok: true, overlay_id: id, launchers: launchers.map((launcher) => launcher.id) } };
    },
  };
}

export const reportTools: ToolDefinition<ReportNeeds>[] = [
  { ...OVERLAY_TOOLS.open, plan: (...call) => plan(true, ...call) },
  { ...OVERLAY_TOOLS.register, plan: (...call) => plan(false, ...call) },
  {
    ...OVERLAY_TOOLS.close,
    plan: async (_, run, { windows }) => {
      const tab = await run.tab();
      return {
        effect: { access: 'observe', tab, summary: 'Close the report' },
        run: () => windows.close(tab).then(() => ({ details: { ok: true } })),
      };
    },
  },
];
