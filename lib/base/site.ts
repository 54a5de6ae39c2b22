import { httpUrl } from './url.ts';

/** The unit of trust. A `blob:` is its site's. A page with no HTTP origin, such as a local file, stands alone. */
export function originOf(url: string): string {
  return httpUrl(url.replace(/^blob:/, ''))?.origin ?? url.replace(/[?#].*/s, '').slice(0, 200);
}
