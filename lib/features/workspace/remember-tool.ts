import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { httpUrl } from '../../base/url.ts';
import { validate } from '../../base/validate.ts';
import { anyObject } from '../../tools/arguments.ts';
import type { Effect } from '../../tools/effect.ts';
import { defineTool, type PlannedCall, type Run } from '../../tools/tool.ts';
import { isHtmlPath } from '../site-maps/index.ts';
import type { Workspace } from './files/workspace.ts';
import { mayBePersonal } from './memory/personal.ts';
import { assertStorable, type Memo, memoSchema, remember, waitsForReview } from './memory/remember.ts';

const text = z.optional(z.string());
const objects = z.optional(z.array(anyObject));

/** The fields of every kind together, since many providers refuse a choice of schemas. */
const args = z.looseObject({
  kind: z.enum(['observation', 'items', 'run', 'file', 'action']),
  surface: text,
  items: objects,
  actions_taken: objects,
  lessons: z.optional(z.array(z.unknown().check(z.meta({ type: 'string' })))),
  path: text,
  content: text,
  action: z.optional(anyObject),
  scope: text,
});

function rememberEffect(memo: Memo, tab: Tab, { isStep }: Run): Effect {
  // An open report or a launcher would run a template's new script at once, and it can post to the page.
  if (memo.kind === 'file' && isHtmlPath(memo.path)) {
    const summary = `Save ${memo.path}, a page whose scripts can run, in this site's memory`;
    return { access: 'act', summary, sends: { to: 'markup', text: memo.content } };
  }
  // The site's map can read its memory back, so storing there counts as sending to the site.
  const sends = { to: originOf(tab.url), text: JSON.stringify(memo) };
  if (mayBePersonal(memo, tab.url)) {
    const summary = "Save what may be personal messages in this site's memory";
    return { access: 'act', consequential: true, sends, summary };
  }
  // The user gives their yes in Settings, or has run the action that collects this.
  if (isStep || waitsForReview(memo))
    return { access: 'read', tab, sends, summary: "Save a note in this site's memory" };
  // With no tab it cannot be granted: each note steers later conversations.
  return { access: 'act', sends, summary: 'Remember this for later conversations' };
}

export const rememberTool = defineTool({
  name: 'storage.remember',
  description:
    "Save to this site's memory. By kind: observation, items: surface, items [{title,url}]; run: actions_taken [{action,result}], lessons; file: path (reports/…, overlays/…), content; action: as in actions.json. No secrets; personal messages only if asked.",
  args,
  async plan(
    given,
    run,
    { workspace, changed }: { workspace: Workspace; changed(): Promise<void> },
  ): Promise<PlannedCall> {
    const tab = await run.tab();
    if (run.private || !httpUrl(tab.url))
      throw new SidelongError('unknown_tool', 'There is no site memory in a private chat, or for this page.');
    const memo = validate(memoSchema, given, 'arguments');
    assertStorable(memo);
    return {
      effect: rememberEffect(memo, tab, run),
      run: async () => {
        const value = await remember(
          workspace,
          memo,
          tab.url,
          new Date(),
          run.isStep ? undefined : run.held().origins,
        );
        await changed();
        const note =
          value.status === 'saved'
            ? undefined
            : 'It has no effect until the user accepts it in Settings, under Site memory.';
        return { content: JSON.stringify({ ...value, note }), details: value };
      },
    };
  },
});
