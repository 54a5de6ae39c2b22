import { SidelongError } from '../../../base/failure.ts';
import { httpUrl } from '../../../base/url.ts';
import { consequenceOfUrl } from '../../../page/consequence.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import { redactMarkup } from '../primitives/redact-markup.ts';
import type { Action } from './action.ts';

const MAX_BODY_CHARS = 4_000_000;

async function readBounded(response: Response): Promise<{ text: string; truncated: boolean }> {
  const { decoding } = await import('./charset.ts');
  const reader = response.body?.pipeThrough(decoding(response.headers.get('content-type') ?? '')).getReader();
  let text = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    text += chunk.value;
    if (text.length > MAX_BODY_CHARS) {
      await reader?.cancel();
      // Half a field could not be recognised as a secret one, so the last tag goes too.
      return { text: text.slice(0, MAX_BODY_CHARS).replace(/<input[^<]*$/i, ''), truncated: true };
    }
  }
  return { text, truncated: false };
}

export function fetchPage(args: Args<'page.fetch'>): Action {
  const url = httpUrl(args.url);
  if (!url) throw new SidelongError('invalid_input', 'Give an absolute http or https URL.');
  if (url.origin !== location.origin) {
    throw new SidelongError('page_fetch_cross_origin', `Only URLs of ${location.origin} can be fetched.`);
  }
  return {
    targets: [],
    effects: {
      destination: { url: url.href, method: 'GET', text: '' },
      consequence: consequenceOfUrl(url),
    },
    async run({ signal }): Promise<Value> {
      try {
        // This mode also stops at a redirect to another origin, before anything is sent there.
        const response = await fetch(url, { mode: 'same-origin', credentials: 'same-origin', signal });
        const { text, truncated } = await readBounded(response);
        const body = redactMarkup(text);
        const { ok, status, headers } = response;
        return {
          ok,
          status,
          content_type: headers.get('content-type'),
          length: body.length,
          body,
          truncated,
        };
      } catch (cause) {
        signal.throwIfAborted();
        const message = `${url.href} could not be fetched: the network failed, or it redirects to another origin.`;
        throw new SidelongError('page_fetch_failed', message, { cause });
      }
    },
  };
}
