import { SidelongError } from '../../common/failure.ts';
import { dig, isObject, type JsonObject, type JsonPath, listOf, textOf } from '../../common/json.ts';
import { nameTarget, type Target } from '../../page/record/target.ts';
import type { Host } from '../../session/host.ts';
import type { Message } from '../../session/transcript.ts';
import { assertSoundMap, withValue } from '../memory/map-edit.ts';
import { remember } from '../memory/remember.ts';
import { assertNoSecrets } from '../memory/secrets.ts';
import { WORKSPACE_TOPIC, workspaceOf } from '../tools/site-access.ts';
import { readJson } from '../workspace/text.ts';
import { additionsOf, targetOf } from './additions.ts';
import type { Repair } from './desk.ts';
import { TARGET_FAULTS } from './patience.ts';
import { siteAccessOf } from './recording.ts';
import { plainLocator, type Slots, targetTemplate } from './templates.ts';

export type Breakage = Pick<Repair, 'action' | 'stepId'>;

/** The action and step, if the answer's last stored action stopped for want of a target. */
export function breakageIn(answer: Message | undefined): Breakage | undefined {
  const parts = answer?.role === 'assistant' ? answer.parts.filter((part) => part.type === 'tool') : [];
  const call = parts.findLast(({ name }) => name === 'actions.site');
  if (call?.result?.errorCode !== 'workflow_step_failed') return undefined;
  const details = /^\{"code".*/m.exec(call.result.text)?.[0];
  const [failure, request] = [details, call.arguments].map((json) =>
    readJson(new TextEncoder().encode(json)),
  );
  const [action, stepId] = [textOf(dig(request, 'action')), textOf(dig(failure, 'step_id'))];
  return action && stepId && TARGET_FAULTS.test(String(dig(failure, 'cause', 'code')))
    ? { action, stepId }
    : undefined;
}

/** Where a broken step's target is stored, if it has one. */
export async function brokenTarget(
  host: Host,
  url: string,
  { action, stepId }: Breakage,
): Promise<{ path: string; owner: string; template: JsonObject } | undefined> {
  const entry = (await (await siteAccessOf(host)).actions.catalog(url)).action(action);
  const target =
    entry?.item.extensions.taught === true ? targetOf(additionsOf(entry.item.extensions), stepId) : undefined;
  return entry && target && { path: entry.path, ...target };
}

/** A parameter stays a parameter. */
function slotsOf(template: JsonObject, found: Target): Slots {
  const [name, row] = [template.name, dig(template, 'row', 'text')].map((text) =>
    /^\{% input\./.test(String(text)) ? String(text) : undefined,
  );
  if (row && !found.row)
    throw new SidelongError(
      'invalid_input',
      'This step works on a row of a list, and that element is in none.',
    );
  if (found.told_by?.length === 0)
    throw new SidelongError('target_ambiguous', 'Nothing tells that element from others like it.');
  return { name, row };
}

export interface Fix {
  path: string;
  before: Uint8Array;
  after: Uint8Array;
}

/** The map as it would be with the new target. */
export async function fixFor(host: Host, url: string, repair: Repair): Promise<Fix> {
  const { action, found } = repair;
  const broken = await brokenTarget(host, url, repair);
  const before = broken && (await (await workspaceOf(host)).read(broken.path));
  if (!broken || !before || !found)
    throw new SidelongError('not_found', `There is no repair for "${action}" any more.`);
  const { path, owner, template } = broken;
  const slots = slotsOf(template, found);
  assertNoSecrets(found);
  const tools = listOf(dig(readJson(before), 'tools'));
  const at = tools.findIndex((tool) => dig(tool, 'name') === action);
  const targets = dig(tools[at], 'x_actions', 'targets');
  let after = withValue(before, ['tools', at, 'x_actions', 'targets', owner], targetTemplate(found, slots));
  for (const [index, step] of listOf(dig(tools[at], 'workflow', 'steps')).entries()) {
    const id = String(dig(step, 'id'));
    const key = ['locator', 'target'].find((each) => isObject(dig(step, 'args', each)));
    if (!key || (id !== owner && dig(targets, id) !== owner)) continue;
    const place: JsonPath = ['tools', at, 'workflow', 'steps', index, 'args', key];
    after = withValue(after, place, plainLocator(found, slots));
  }
  assertSoundMap(path, before, after);
  return { path, before, after };
}

/** Writes the fix, and a run that says what broke and what was learned. */
export async function applyFix(host: Host, url: string, repair: Repair): Promise<void> {
  const { action, stepId, found } = repair;
  const { path, after } = await fixFor(host, url, repair);
  const workspace = await workspaceOf(host);
  await workspace.use((files) => files.write(path, after));
  const text = `The target of step "${stepId}" of ${action} is now the ${found && nameTarget(found)}.`;
  const actions_taken = [{ action, result: `Stopped at step "${stepId}": the page no longer matched.` }];
  await remember(workspace, { kind: 'run', actions_taken, lessons: [{ type: 'repair', text }] }, url);
  await host.changed(WORKSPACE_TOPIC);
}
