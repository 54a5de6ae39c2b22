import { type Outcome, SidelongError, toFailure, unwrap } from '../../lib/base/failure.ts';
import type { ContentApi } from './expose.ts';

/** One frame: the top one, unless `frameIds` or `documentIds` names another. */
type Target = chrome.scripting.InjectionTarget;

export type ContentCall<Api extends ContentApi> = <Method extends keyof Api & string>(
  target: Target,
  method: Method,
  ...args: Parameters<Api[Method]>
) => Promise<Awaited<ReturnType<Api[Method]>>>;

const OFF_LIMITS =
  'Chrome keeps extensions out of this page, as it does for its own pages and the Web Store.';

const REFUSALS: [RegExp, string][] = [
  [/No tab with id/, 'The tab is closed.'],
  [/error page/, 'The tab shows an error page. Reload it and try again.'],
  [/No (frame|document) with id/, 'The page changed while it was in use. Try again.'],
  [
    /"file:/,
    'Chrome keeps extensions out of local files until “Allow access to file URLs” is on for Sidelong.',
  ],
  [/Cannot access|cannot be scripted/, `${OFF_LIMITS} It cannot be read; try an ordinary web page.`],
];

function navigated(): SidelongError {
  return new SidelongError('page_navigated', 'The page navigated away before it could answer.');
}

function explainRefusal(error: unknown): never {
  const { message } = toFailure(error);
  if (/was removed/.test(message)) throw navigated();
  const plain = REFUSALS.find(([pattern]) => pattern.test(message))?.[1];
  throw new SidelongError('page_unreachable', plain ?? `The page cannot be reached: ${message}`);
}

/**
 * Calls into `content/<name>.ts`, which is put into a page only when it is first used there.
 * Arguments and results travel as JSON text, which keeps key order and nulls as Chrome's own copying does not.
 */
export function contentScript<Api extends ContentApi>(name: string): ContentCall<Api> {
  async function invoke(
    target: Target,
    method: string,
    args: unknown[],
  ): Promise<string | false | undefined> {
    const [injection] = await chrome.scripting
      .executeScript({
        target,
        args: [name, method, JSON.stringify(args)],
        func: (script: string, member: string, json: string) =>
          globalThis.sidelongScripts?.[script]?.(member, json) ?? false,
      })
      .catch(explainRefusal);
    return injection?.result;
  }

  return async <Result>(target: Target, method: string, ...args: unknown[]): Promise<Result> => {
    let answer = await invoke(target, method, args);
    if (answer === false) {
      await chrome.scripting.executeScript({ target, files: [`content/${name}.js`] }).catch(explainRefusal);
      answer = await invoke(target, method, args);
    }
    if (!answer) throw navigated();
    const outcome: Outcome<Result> = JSON.parse(answer);
    return unwrap(outcome);
  };
}
