import { ImageIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { markdownStrings } from '../strings/markdown.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Link, useWebUrl } from './Link.tsx';

const EMBEDDED = /^data:image\/(?:png|jpeg|gif|webp);base64,/;

/** A fooled model can put private text in an image's address, so nothing is fetched until the user asks. */
export function Image({ href, alt }: { href: string; alt: string }): ReactNode {
  const strings = useStrings(markdownStrings);
  const url = useWebUrl(href);
  const [allowed, setAllowed] = useState<string>();
  const [failed, setFailed] = useState(false);

  if (EMBEDDED.test(href)) return <img src={href} alt={alt} />;
  if (!url) return alt;
  if (failed) return <Link href={url.href}>{fill(strings.markdownImageFailed, { host: url.host })}</Link>;
  if (allowed === url.href) {
    return <img src={url.href} alt={alt} referrerPolicy="no-referrer" onError={() => setFailed(true)} />;
  }
  return (
    <button
      type="button"
      className="chip markdown-image"
      title={url.href}
      onClick={() => setAllowed(url.href)}
    >
      <ImageIcon />
      <span>
        {fill(strings.markdownLoadImage, { host: url.host })}
        {alt && <span className="muted"> {alt}</span>}
      </span>
    </button>
  );
}
