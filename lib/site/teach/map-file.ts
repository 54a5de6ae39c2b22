import { dig, listOf } from '../../common/json.ts';
import { assertSoundMap, withAction, withValue } from '../memory/map-edit.ts';
import { visitOf } from '../memory/remember.ts';
import { assertNoSecrets } from '../memory/secrets.ts';
import type { Files } from '../workspace/files.ts';
import { readJson } from '../workspace/text.ts';
import type { Compiled } from './compile.ts';
import { PAGE_TEXT } from './page-text.ts';

/** A map with the action and its postcondition added. The rest of its text stays as it was. */
export function withTaught(before: Uint8Array | undefined, { action, postcondition }: Compiled): Uint8Array {
  const map = withAction(before, action);
  const at = listOf(dig(readJson(map), 'state_projections')).findIndex(
    (one) => dig(one, 'name') === PAGE_TEXT.name,
  );
  return at < 0
    ? withValue(map, ['state_projections', -1], {
        ...PAGE_TEXT,
        postconditions: { [action.name]: postcondition },
      })
    : withValue(map, ['state_projections', at, 'postconditions', action.name], postcondition);
}

export async function privateMapPath(files: Files, url: string): Promise<string> {
  return `${(await visitOf(files, 'private', url, new Date())).folder}actions.json`;
}

/** Writes a change that the user has reviewed to the site's private map. */
export async function writeTaught(files: Files, path: string, compiled: Compiled): Promise<void> {
  assertNoSecrets(compiled.action);
  const before = await files.read(path);
  const after = withTaught(before, compiled);
  assertSoundMap(path, before, after);
  await files.write(path, after);
}
