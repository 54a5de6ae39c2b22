import * as z from 'zod/mini';
import { SidelongError, toFailure } from '../../base/failure.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { targetTab } from '../../tools/target-tab.ts';
import {
  type Effect,
  type PlannedCall,
  parseArguments,
  type Tool,
  type ToolContext,
  type ToolOutput,
} from '../../tools/tool.ts';
import { ownHosts } from '../site-maps/map/match.ts';
import {
  fileRefSchema,
  type Launcher,
  launcherSchema,
  MAX_LAUNCHERS,
  pathOf,
  type Report,
  reportSchema,
} from '../site-maps/map/overlay.ts';
import { parseSitePath, scopeOf } from '../site-maps/map/paths.ts';
import { workspaceOf } from '../site-maps/tools/site-access.ts';
import { addLaunchers } from './launchers.ts';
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

const argumentsSchema = z.extend(reportSchema, {
  template: z.optional(fileRefSchema),
  data: z.optional(fileRefSchema),
  launchers: z._default(z.array(launcherSchema).check(z.maxLength(MAX_LAUNCHERS)), []),
});

const TEXT = { type: 'string' };
const FILE = { type: 'object', properties: { scope: TEXT, path: TEXT }, required: ['path'] };
const PARAMETERS = {
  type: 'object',
  properties: {
    title: TEXT,
    html: { ...TEXT, description: 'Scripts are removed. Give this or template.' },
    template: {
      ...FILE,
      description: 'Saved HTML, whose script reads JSON from [data-actions-json-overlay-data]',
    },
    data: { ...FILE, description: 'Saved JSON. Saving it again refreshes the view.' },
    width: { type: 'number' },
    height: { type: 'number' },
    launchers: {
      type: 'array',
      description: 'Buttons beside elements of the page that reopen it',
      items: {
        type: 'object',
        properties: { id: TEXT, label: TEXT, selector: TEXT, text_contains: TEXT, url_contains: TEXT },
        required: ['id'],
      },
    },
  },
};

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

function output(value: object): ToolOutput {
  return { text: JSON.stringify(value), value };
}

/** What the caller gives wins over what a stored report's files say. */
async function argumentsOf(args: unknown, { host }: ToolContext): Promise<z.infer<typeof argumentsSchema>> {
  const given = parseArguments(z.looseObject(sourcesSchema.shape), args);
  const stored = hasSources(given) && !given.html && (await readSources(await workspaceOf(host), given));
  return parseArguments(argumentsSchema, { ...stored, ...given });
}

async function plan(
  windows: ReportWindows,
  opens: boolean,
  args: unknown,
  context: ToolContext,
): Promise<PlannedCall> {
  const { launchers, template, data, ...rest } = await argumentsOf(args, context);
  const report = {
    ...rest,
    template: template ? pathOf(template) : undefined,
    data: data ? pathOf(data) : undefined,
  };
  if (Boolean(report.html) === Boolean(template)) throw invalid('Give either html or a template.');
  if (data && !template) throw invalid('Data needs a template.');
  if (!opens && !launchers.length) throw invalid('Give at least one launcher.');
  for (const launcher of launchers) checkLauncher(launcher);
  const { host, thread } = context;
  const tab = await targetTab(context);
  if (launchers.length && (thread.state.private || tab.incognito))
    throw invalid('A private chat cannot store launchers.');
  if (report.template) await readParts(await workspaceOf(host), report.template, report.data);

  return {
    effect: effectOf(report, launchers, tab, opens),
    run: async () => {
      if (launchers.length) {
        await addLaunchers(
          host.platform.store,
          originOf(tab.url),
          launchers.map((launcher) => ({ launcher, report })),
        );
        await windows.attachLaunchers(tab);
      }
      const id = opens ? await windows.show(tab, report) : undefined;
      return output({ ok: true, overlay_id: id, launchers: launchers.map((launcher) => launcher.id) });
    },
  };
}

export function reportTools(windows: ReportWindows): Tool[] {
  return [
    {
      name: 'overlay.open',
      description:
        'Show a report or dashboard in a window over the page. It has no network, so no remote images.',
      parameters: PARAMETERS,
      plan: (args, context) => plan(windows, true, args, context),
    },
    {
      name: 'overlay.register_launcher',
      description: 'Add buttons to the page that open a report, without opening it now.',
      parameters: PARAMETERS,
      plan: (args, context) => plan(windows, false, args, context),
    },
    {
      name: 'overlay.close',
      description: 'Close the report.',
      parameters: { type: 'object', properties: {} },
      plan: async (_, context) => {
        const tab = await targetTab(context);
        const run = async (): Promise<ToolOutput> => windows.close(tab).then(() => output({ ok: true }));
        return { effect: { access: 'observe', tab, summary: 'Close the report' }, run };
      },
    },
  ];
}
