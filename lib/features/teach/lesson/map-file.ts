import { SidelongError } from '../../../base/failure.ts';
import { dig, formatPath, listOf, stringsIn } from '../../../base/json.ts';
import { holdsSecret, isSecretName } from '../../../base/secrets/data.ts';
import {
  assertSoundMap,
  type Files,
  readJson,
  visitOf,
  withAction,
  withValue,
} from '../../workspace/index.ts';
import { type Compiled, compile } from './compile.ts';
import type { Lesson } from './lesson.ts';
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

function secretRefused(what: string): SidelongError {
  return new SidelongError(
    'secret_refused',
    `Not saved: ${what} looks like a secret, and maps get shared. Ask for it each time, or remove its step.`,
  );
}

/** Looks at texts only. The keys are step ids and class names, and `pause_password` holds no password. */
export function assertShareable(value: unknown): void {
  for (const [text, path] of stringsIn(value)) if (holdsSecret(text)) throw secretRefused(formatPath(path));
}

/** Writes a lesson that the user has reviewed to the site's private map. */
export async function writeTaught(files: Files, path: string, lesson: Lesson): Promise<void> {
  const compiled = compile(lesson);
  assertShareable(compiled.action);
  for (const { gesture, parameter } of lesson.steps) {
    const field = gesture.kind === 'type' && gesture.value && !parameter && gesture.target.name;
    if (field && isSecretName(field)) throw secretRefused(`what is typed into "${field}"`);
  }
  const before = await files.read(path);
  const after = withTaught(before, compiled);
  assertSoundMap(path, before, after);
  await files.write(path, after);
}
