import { maskKnown } from '../../base/secrets/data.ts';
import { isSecretParameter } from '../../base/secrets/names.ts';

/** A shorter part of a URL may be a name, which results must keep. An error can do without it. */
const MIN_UNNAMED_CHARS = 16;
/** Such as `mcp`, `v1` or `stream`. */
const PLAIN_PART = /^(?:.{0,3}|[a-z]{4,7})$/;
const REDACTED = '[redacted]';

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

const spellings = (key: string): string[] => [
  key,
  decoded(key),
  decoded(key.replaceAll('+', ' ')),
  encodeURIComponent(key),
];

/** The parts of the path and query, and those among them whose name says that they are a key. */
function partsOf({ pathname, search }: URL): { all: string[]; named: string[] } {
  const pairs = search.slice(1).split('&');
  const value = (pair: string): string => pair.slice(pair.indexOf('=') + 1);
  const named = pairs.filter((pair) => isSecretParameter(pair.replace(/=.*/, '')));
  return { all: [...pathname.split('/'), ...pairs.map(value)], named: named.map(value) };
}

/** Gives the function that removes a server's credentials from what it says, since it may quote them back. */
export function scrubber(
  url: URL,
  headers: Record<string, string>,
): (text: string, isError?: boolean) => string {
  const { all, named } = partsOf(url);
  const inHeaders = Object.values(headers).flatMap((value) => [value, value.replace(/^\S+ /, '')]);
  const inResults = [...named, ...all.filter(({ length }) => length >= MIN_UNNAMED_CHARS)].flatMap(spellings);
  const inErrors = [
    ...named.filter(({ length }) => length > 3),
    ...all.filter((part) => !PLAIN_PART.test(part)),
  ]
    .flatMap(spellings)
    .sort((a, b) => b.length - a.length);
  return (text, isError) => {
    const masked = maskKnown(text, [...inHeaders, ...inResults], REDACTED);
    return isError ? inErrors.reduce((rest, key) => rest.replaceAll(key, REDACTED), masked) : masked;
  };
}
