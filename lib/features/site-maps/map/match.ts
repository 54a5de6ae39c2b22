import { httpUrl } from '../../../base/url.ts';

/** A site folder's name as a URL would spell it: in lower case, with international names in punycode. */
export function hostOfFolder(folder: string): string {
  const name = folder.toLowerCase();
  return /^[\x20-\x7e]*$/.test(name) ? name : (httpUrl(`http://${name}`)?.hostname ?? name);
}

/** The test of `target_url_contains`. */
export function urlContains(url: string, part: string | undefined): boolean {
  return !part || url.includes(part) || part.includes(url);
}

/** A case-insensitive glob over the whole URL, in which `*` spans anything. It never backtracks. */
export function urlMatches(url: string, glob: string | undefined): boolean {
  if (!glob) return true;
  const text = url.toLowerCase();
  const [first = '', ...middle] = glob.toLowerCase().split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}
