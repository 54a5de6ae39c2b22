import { SidelongError } from '../../base/failure.ts';
import { hashOf } from '../../base/json.ts';
import { originOf } from '../../base/site.ts';
import { validate } from '../../base/validate.ts';
import type { Host } from '../../host/host.ts';
import { isNewer } from '../../store/versions.ts';
import { soundsConsequential } from '../../tools/named-consequence.ts';
import { actionEffect, siteAccessOf } from '../site-maps/index.ts';
import { startPathOf } from '../teach/index.ts';
import { readJson, workspaceOf } from '../workspace/index.ts';
import { type Routine, routineSchema, VERSION } from './routine.ts';

export async function readRoutine(host: Host, path: string): Promise<Routine> {
  const bytes = await (await workspaceOf(host)).read(path);
  if (!bytes) throw new SidelongError('not_found', 'Its file is no longer in the workspace.');
  const json = readJson(bytes);
  if (isNewer(json, VERSION))
    throw new SidelongError('settings_newer', 'A newer Sidelong wrote this routine.');
  return validate(routineSchema, json, 'routine');
}

/** After teaching, the tab shows the form's result, which may not load again, or may send the form again. */
export async function fromItsStart(host: Host, routine: Routine): Promise<Routine> {
  const { url, task } = routine;
  if (task.kind !== 'action') return routine;
  const action = (await (await siteAccessOf(host)).actions.catalog(url)).action(task.action)?.item;
  const path = action && startPathOf(action);
  return path ? { ...routine, url: originOf(url) + path } : routine;
}

/** What the user is shown before a routine may run, and a hash that any change to it alters. */
export interface Terms {
  hash: string;
  /** An action's steps, by their ids. */
  steps?: string[];
  consequential?: boolean;
  /** The model that gets the page's text. */
  model?: string;
}

export async function termsOf(host: Host, routine: Routine): Promise<Terms> {
  const { url, task } = routine;
  const terms = (shown: Omit<Terms, 'hash'>, more?: unknown): Terms => ({
    ...shown,
    hash: hashOf([routine, more ?? null]),
  });
  if (task.kind === 'watch') return terms({});
  if (task.kind === 'prompt') {
    const { choice } = (await host.chosenModel()) ?? {};
    if (!choice) throw new SidelongError('no_model', 'A prompt needs a model. Connect one first.');
    return terms({ model: `${choice.id} (${choice.baseUrl ?? choice.provider})` }, [
      choice.provider,
      choice.baseUrl ?? null,
      choice.id,
    ]);
  }
  const catalog = await (await siteAccessOf(host)).actions.catalog(url);
  const action = catalog.action(task.action)?.item;
  if (!action) throw new SidelongError('not_found', `The site has no action "${task.action}".`);
  const tab = { id: 0, windowId: 0, url, title: '', incognito: false };
  const effect = actionEffect({ mode: 'call', action: task.action, arguments: task.arguments }, tab, catalog);
  const { form, extensions } = action;
  const ids = form.kind === 'workflow' ? form.workflow.steps.map(({ id }) => id) : [];
  const steps = ids.filter((id) => !/^(?:find|before|drop)_/.test(id));
  return terms(
    { steps, consequential: effect && (effect.consequential || steps.some(soundsConsequential)) },
    [effect?.stored?.version ?? null, form, extensions],
  );
}
