import { type ReactNode, useContext } from 'react';
import { httpUrl } from '../../lib/base/url.ts';
import { LinkBase } from './contexts.ts';

/** The http(s) address that `href` names, if any, seen from the page discussed. */
export function useWebUrl(href: string): URL | undefined {
  const base = useContext(LinkBase);
  return href ? httpUrl(href, base && httpUrl(base) ? base : undefined) : undefined;
}

export function Link({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const url = useWebUrl(href)?.href ?? (/^mailto:/i.test(href) ? href : undefined);
  if (!url) return children;
  // The tooltip is always the address, which a title chosen by the model could disguise.
  return (
    <a href={url} title={url} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
