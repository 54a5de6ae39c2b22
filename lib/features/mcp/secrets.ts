const MIN_SECRET_CHARS = 8;
/** A shorter part of a URL is likely a plain word, which results must keep. */
const MIN_UNNAMED_CHARS = 16;
const NAMES_A_SECRET = /key|token|secret|auth|pass|sig/i;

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
  const named = pairs.flatMap((pair) => (NAMES_A_SECRET.test(pair.replace(/=.*/, '')) ? pair : []));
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
  const secrets = [...inHeaders, ...keysIn(url)]
    .filter(({ length }) => length >= MIN_SECRET_CHARS)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    // One secret may hold another, and would be left in part if that went first.
    .sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text);
}
