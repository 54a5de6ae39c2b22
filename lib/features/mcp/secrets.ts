import { maskKnown } from '../../base/secrets/data.ts';
import { isSecretParameter } from '../../base/secrets/names.ts';

/** A shorter part of a URL is likely a plain word, which results must keep. */
const MIN_UNNAMED_CHARS = 16;

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The parts of the path and query that may be a key, as they are sent and as a server reads them. */
function keysIn({ pathname, search }: URL): string[] {
  const pairs = search.slice(1).split('&');
  const named = pairs.flatMap((pair) => (isSecretParameter(pair.replace(/=.*/, '')) ? pair : []));
  const value = (pair: string): string => pair.slice(pair.indexOf('=') + 1);
  const long = [...pathname.split('/'), ...pairs.map(value)].filter(
    ({ length }) => length >= MIN_UNNAMED_CHARS,
  );
  return [...named.map(value), ...long].flatMap((key) => [
    key,
    decoded(key),
    decoded(key.replaceAll('+', ' ')),
  ]);
}

/** Gives the function that removes a server's credentials from what it says, since it may quote them back. */
export function scrubber(url: URL, headers: Record<string, string>): (text: string) => string {
  const inHeaders = Object.values(headers).flatMap((value) => [value, value.replace(/^\S+ /, '')]);
  return (text) => maskKnown(text, [...inHeaders, ...keysIn(url)], '[redacted]');
}
