import {
  InsufficientScopeError,
  SdkHttpError,
  UnauthorizedError,
  UnsupportedProtocolVersionError,
} from '@modelcontextprotocol/client';
import { SidelongError, toFailure } from '../../base/failure.ts';
import { dig, parseJson, textOf } from '../../base/json.ts';
import { localNetworkDenial } from '../../base/local-network.ts';

const MAX_CAUSE_CHARS = 300;

export function statusOf(error: unknown): number | undefined {
  if (error instanceof UnauthorizedError) return 401;
  return error instanceof SdkHttpError ? error.status : undefined;
}

/** Whether a sign-in, or another one, could mend it. */
export function wantsSignIn(error: unknown): boolean {
  return statusOf(error) === 401 || error instanceof InsufficientScopeError;
}

/** The server's own words, out of their JSON or HTML. */
function causeOf(error: unknown): string {
  if (!(error instanceof SdkHttpError)) return toFailure(error).message;
  const text = textOf(dig(error.data, 'text')) ?? '';
  const body = parseJson(text);
  const words = [dig(body, 'error', 'message'), dig(body, 'message'), dig(body, 'error')]
    .map(textOf)
    .find(Boolean);
  return words ?? (text && !/^\s*[<{[]/.test(text) ? text : `HTTP ${error.status}`);
}

export async function explain(
  error: unknown,
  url: URL,
  scrub: (text: string) => string,
): Promise<SidelongError> {
  if (error instanceof SidelongError) return error;
  const { host } = url;
  const status = error instanceof InsufficientScopeError ? 403 : statusOf(error);
  const cause = causeOf(error);
  const allowOrigin = `Add ${globalThis.location?.origin ?? 'chrome-extension://*'} to the origins that it allows.`;
  if (status && status < 500 && /\b(origin|cors)\b/i.test(cause)) {
    return new SidelongError('mcp_origin', `${host} refuses requests from Sidelong’s origin. ${allowOrigin}`);
  }
  if (status === 401 || status === 403) {
    // The standard has a server answer an origin that it does not know with 403, and asks for no words.
    const other = status === 403 ? ` If that is right, it may refuse Sidelong’s origin. ${allowOrigin}` : '';
    return new SidelongError(
      'mcp_auth',
      `${host} refused the request (${status}). Check its key, in the headers or the URL.${other}`,
    );
  }
  if (status === 404 || status === 405) {
    return new SidelongError(
      'mcp_failed',
      `${host} has no Streamable HTTP endpoint at that URL (${status}).`,
    );
  }
  if (error instanceof UnsupportedProtocolVersionError) {
    return new SidelongError(
      'mcp_failed',
      `${host} speaks only a revision of MCP that Sidelong does not. Update Sidelong.`,
    );
  }
  if (error instanceof TypeError) {
    const denied = await localNetworkDenial(url);
    return new SidelongError(
      'mcp_unreachable',
      denied ?? `${host} could not be reached, or it redirects to another URL.`,
    );
  }
  return new SidelongError('mcp_failed', `${host} failed: ${scrub(cause).slice(0, MAX_CAUSE_CHARS)}`);
}
