import { SidelongError } from '../../base/failure.ts';
import { dig, type JsonPath, listOf } from '../../base/json.ts';
import type { Host } from '../../host/host.ts';
import { siteAccessOf, WORKSPACE_TOPIC } from '../site-maps/index.ts';
import {
  assertSoundMap,
  editFiles,
  readJson,
  type Undo,
  withValue,
  workspaceOf,
} from '../workspace/index.ts';

/** Renames and describes a stored action, with its postconditions. With no `to`, deletes it. */
export async function changeAction(
  host: Host,
  url: string,
  name: string,
  to?: { name: string; description: string },
): Promise<Undo> {
  const catalog = await (await siteAccessOf(host)).actions.catalog(url);
  const path = catalog.action(name)?.path;
  if (!path) throw new SidelongError('not_found', 'There is no such action in this tab.');
  if (to && to.name !== name && catalog.action(to.name))
    throw new SidelongError('invalid_input', `This site has an action "${to.name}" already.`);
  const undo = await (await workspaceOf(host)).use(async (files) => {
    const before = await files.read(path);
    const map = readJson(before);
    const place: JsonPath = [
      'tools',
      listOf(dig(map, 'tools')).findIndex((tool) => dig(tool, 'name') === name),
    ];
    const edits: [JsonPath, unknown][] = to
      ? Object.entries(to).map(([key, value]) => [[...place, key], value])
      : [[place, undefined]];
    for (const [at, projection] of listOf(dig(map, 'state_projections')).entries()) {
      const check = dig(projection, 'postconditions', name);
      if (!check) continue;
      edits.push([['state_projections', at, 'postconditions', name], undefined]);
      if (to) edits.push([['state_projections', at, 'postconditions', to.name], check]);
    }
    const bytes = edits.reduce((text, edit) => withValue(text, ...edit), before ?? new Uint8Array());
    assertSoundMap(path, before, bytes);
    return editFiles(files, [{ path, bytes }]);
  });
  await host.changed(WORKSPACE_TOPIC);
  return undo;
}
