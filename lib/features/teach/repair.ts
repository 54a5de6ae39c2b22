import { SidelongError } from '../../base/failure.ts';
import { dig, formatPath, type JsonObject, listOf, parseJson, textOf } from '../../base/json.ts';
import type { Message } from '../../chat/transcript.ts';
import type { Host } from '../../host/host.ts';
import { nameTarget } from '../../page/locate/target.ts';
import { type SiteAccess, siteAccessOf, WORKSPACE_TOPIC } from '../site-maps/index.ts';
import { assertSoundMap, readJson, remember, withValue, workspaceOf } from '../workspace/index.ts';
import { additionsOf, ofStep, targetOf } from './lesson/additions.ts';
import { assertShareable } from './lesson/map-file.ts';
import { listEdits, targetEdits } from './lesson/repair-edits.ts';
import type { Repair } from './replay/cards.ts';
import { TARGET_FAULTS } from './replay/patience.ts';
import { isTaught } from './replay/replay.ts';

export type Breakage = Pick<Repair, 'action' | 'stepId' | 'cause'>;

/** The action and step, if the answer's last stored action stopped for want of a target. */
export function breakageIn(answer: Message | undefined): Breakage | undefined {
  const parts = answer?.role === 'assistant' ? answer.parts.filter((part) => part.type === 'tool') : [];
  const call = parts.findLast(({ name }) => name === 'actions.site');
  if (call?.result?.errorCode !== 'workflow_step_failed') return undefined;
  const [failure, request] = [call.result.details, parseJson(call.arguments)];
  const [action, stepId] = [textOf(dig(request, 'action')), textOf(dig(failure, 'step_id'))];
  return action && stepId && TARGET_FAULTS.test(String(dig(failure, 'cause', 'code')))
    ? { action, stepId, cause: String(dig(failure, 'cause', 'message')) }
    : undefined;
}

/** Where a broken step is stored. `template` is its target, which a step that reads a list does not have. */
export async function brokenStep(
  { actions }: SiteAccess,
  url: string,
  { action, stepId }: Breakage,
): Promise<{ path: string; owner: string; template?: JsonObject } | undefined> {
  const entry = (await actions.catalog(url)).action(action);
  if (!entry || !isTaught(entry.item)) return undefined;
  const additions = additionsOf(entry.item.extensions);
  const step = ofStep(additions.lists, stepId) ? { owner: stepId } : targetOf(additions, stepId);
  return step && { path: entry.path, ...step };
}

export interface Fix {
  path: string;
  before: Uint8Array;
  after: Uint8Array;
}

/** The map as it would be with the new target. */
export async function fixFor(host: Host, url: string, repair: Repair): Promise<Fix> {
  const { action, found, list } = repair;
  const broken = await brokenStep(await siteAccessOf(host), url, repair);
  const before = broken && (await (await workspaceOf(host)).read(broken.path));
  const tools = listOf(dig(before && readJson(before), 'tools'));
  const at = tools.findIndex((tool) => dig(tool, 'name') === action);
  const edits = broken?.template
    ? found && targetEdits(tools[at], broken.owner, broken.template, found)
    : list && listEdits(tools[at], repair.stepId, list);
  if (!broken || !before || !edits)
    throw new SidelongError('not_found', `There is no repair for "${action}" any more.`);
  assertShareable(Object.fromEntries(edits.map(([place, value]) => [formatPath(place), value])));
  const { path } = broken;
  const after = edits.reduce((map, [place, value]) => withValue(map, ['tools', at, ...place], value), before);
  assertSoundMap(path, before, after);
  return { path, before, after };
}

/** Writes the fix, and a run that says what broke and what was learned. */
export async function applyFix(host: Host, url: string, repair: Repair): Promise<void> {
  const { action, stepId, found, list } = repair;
  const { path, after } = await fixFor(host, url, repair);
  const workspace = await workspaceOf(host);
  await workspace.use((files) => files.write(path, after));
  const now = found ? nameTarget(found) : `list ${list?.item}`;
  const text = `The target of step "${stepId}" of ${action} is now the ${now}.`;
  const actions_taken = [{ action, result: `Stopped at step "${stepId}": the page no longer matched.` }];
  await remember(workspace, { kind: 'run', actions_taken, lessons: [{ type: 'repair', text }] }, url);
  await host.changed(WORKSPACE_TOPIC);
}
