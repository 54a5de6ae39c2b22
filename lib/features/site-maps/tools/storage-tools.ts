import * as z from 'zod/mini';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import { type Effect, type PlannedCall, parseArguments, type Tool } from '../../../tools/tool.ts';
import type { Workspace } from '../../workspace/files/workspace.ts';
import { mayBePersonal } from '../../workspace/memory/personal.ts';
import { assertStorable, type Memo, memoSchema, remember } from '../../workspace/memory/remember.ts';
import { readDeclaredFile } from '../actions/files.ts';
import type { SiteSource } from '../actions/site-source.ts';
import { hostsFor } from '../map/match.ts';
import { isHtmlPath, parseSitePath } from '../map/paths.ts';
import { WORKSPACE_TOPIC } from './site-access.ts';

const fileRequestSchema = z.object({
  id: z.optional(z.string()),
  path: z.optional(z.string()),
  max_bytes: z.optional(z.int().check(z.gte(1))),
});

const TEXT = { type: 'string' };
const OBJECT = { type: 'object', additionalProperties: true };
const OBJECTS = { type: 'array', items: OBJECT };

/** A private map may declare a file of another site's folder, whose text is then data from that origin. */
function otherSiteOf(path: unknown, tab: Tab): string[] {
  const { scope, host } = parseSitePath(String(path)) ?? {};
  return host && scope !== 'public' && !hostsFor(tab.url).includes(host) ? [`https://${host}`] : [];
}

export function readFileTool(source: SiteSource): Tool {
  return {
    name: 'storage.read_file',
    description: 'Read a file or skill that actions_site lists, by id or path.',
    parameters: { type: 'object', properties: { id: TEXT, path: TEXT } },
    async plan(args, context): Promise<PlannedCall> {
      const request = parseArguments(fileRequestSchema, args);
      const tab = await targetTab(context);
      return {
        effect: { access: 'read', tab, summary: "Read a file of this site's map" },
        run: async () => {
          const value = await readDeclaredFile(source, await source.maps(tab.url), request);
          const { text, ...about } = value;
          return {
            text: `${JSON.stringify(about)}\n${text}`,
            value,
            untrusted: true,
            origins: otherSiteOf(value.path, tab),
          };
        },
      };
    },
  };
}

function rememberEffect(memo: Memo, tab: Tab): Effect {
  // An open report or a launcher would run a template's new script at once, and it can post to the page.
  if (memo.kind === 'file' && isHtmlPath(memo.path)) {
    const summary = `Save ${memo.path}, a page whose scripts can run, in this site's memory`;
    return { access: 'act', summary, sends: { to: 'markup', text: memo.content } };
  }
  // The site's map can read its memory back, so storing there counts as sending to the site.
  const sends = { to: originOf(tab.url), text: JSON.stringify(memo) };
  if (!mayBePersonal(memo, tab.url))
    return { access: 'read', tab, sends, summary: "Save a note in this site's memory" };
  const summary = "Save what may be personal messages in this site's memory";
  return { access: 'act', consequential: true, sends, summary };
}

export function rememberTool(workspace: Workspace): Tool {
  return {
    name: 'storage.remember',
    description:
      "Save to this site's memory, when asked or after learning how it works. Fields by kind: observation, items: surface, items [{title,url}]; run: actions_taken [{action,result}], lessons; file: path (reports/…, overlays/…), content; action: an actions.json action. No secrets; personal messages only if asked.",
    parameters: {
      type: 'object',
      properties: {
        kind: { type: 'string', enum: ['observation', 'items', 'run', 'file', 'action'] },
        surface: TEXT,
        items: OBJECTS,
        actions_taken: OBJECTS,
        lessons: { type: 'array', items: TEXT },
        path: TEXT,
        content: TEXT,
        action: OBJECT,
        scope: TEXT,
      },
      required: ['kind'],
    },
    async plan(args, context): Promise<PlannedCall> {
      const memo = parseArguments(memoSchema, args);
      assertStorable(memo);
      const tab = await targetTab(context);
      return {
        effect: rememberEffect(memo, tab),
        run: async () => {
          const value = await remember(workspace, memo, tab.url);
          await context.host.changed(WORKSPACE_TOPIC);
          const note =
            value.status === 'saved'
              ? undefined
              : 'It has no effect until the user accepts it in Settings, under Site memory.';
          return { text: JSON.stringify({ ...value, note }), value };
        },
      };
    },
  };
}
