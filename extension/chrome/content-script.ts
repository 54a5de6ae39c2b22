import { type CallRequest, type Remote, remote } from '../../lib/base/calls.ts';
import { SidelongError, toFailure } from '../../lib/base/failure.ts';

/** One frame: the top one, unless `frameIds` or `documentIds` names another. */
type Target = chrome.scripting.InjectionTarget;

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
 * The functions of `<name>.content.ts`, which is put into a page only when it is first used there.
 * Calls travel as JSON text, which keeps key order and nulls as Chrome's own copying does not.
 */
export function contentScript<Api>(name: string): (target: Target) => Remote<Api> {
  async function invoke(target: Target, request: CallRequest): Promise<string | false | undefined> {
    const [injection] = await chrome.scripting
      .executeScript({
        target,
        args: [name, JSON.stringify(request)],
        func: (script: string, json: string) => globalThis.sidelongScripts?.[script]?.(json) ?? false,
      })
      .catch(explainRefusal);
    return injection?.result;
  }

  return (target) =>
    remote(async (request) => {
      let answer = await invoke(target, request);
      if (answer === false) {
        await chrome.scripting.executeScript({ target, files: [`content/${name}.js`] }).catch(explainRefusal);
        answer = await invoke(target, request);
      }
      if (!answer) throw navigated();
      return JSON.parse(answer);
    });
}
