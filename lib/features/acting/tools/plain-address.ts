import { consequenceOf } from '../../../page/consequence.ts';

const PATH = /^(?:\/[\w-]+)*(?:\.(?:html?|php|aspx?))?\/?$/;
const PARAMETERS = /^(?:[?#]\/?[\w-]+(?:[=&/][\w-]+|:(?<!https?:)[a-z][\w-]*)*){0,2}$/i;

/**
 * Whether going there is no more than a click within the site: the address is of that origin, has no room for
 * another address to be redirected to, and names nothing that pays, sends or deletes.
 */
export function isPlainAddress(address: string, origin: string): boolean {
  const url = new URL(address);
  const rest = url.search + url.hash;
  if (url.origin !== origin || url.username || url.password || address.length > origin.length + 100)
    return false;
  return PATH.test(url.pathname) && PARAMETERS.test(rest) && !consequenceOf(url.pathname + rest);
}
