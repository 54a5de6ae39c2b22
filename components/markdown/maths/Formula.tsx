import { type ReactNode, useLayoutEffect, useRef } from 'react';
import temml from 'temml';

export function Formula({
  tex,
  source,
  display,
}: {
  tex: string;
  source: string;
  display: boolean;
}): ReactNode {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    try {
      temml.render(tex, holder.current, { displayMode: display, throwOnError: true, maxSize: [20, 200] });
    } catch {
      holder.current.textContent = source;
    }
  }, [tex, source, display]);
  return <span ref={holder} />;
}
