/** The URL, if it is a valid http(s) one. */
export function httpUrl(url: string, base?: string): URL | undefined {
  try {
    const parsed = new URL(url, base);
    return parsed.protocol === 'http:' || parsed.protocol === 'https:' ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** Whether two URLs name the same page. A plain fragment is a place in a page; `#/` and `#!` are routes. */
export function samePage(a: string, b: string): boolean {
  const withoutPlace = (url: string): string => url.replace(/#(?![/!]).*$/, '');
  return withoutPlace(a) === withoutPlace(b);
}
