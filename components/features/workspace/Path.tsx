import { Fragment, type ReactNode } from 'react';

/** A path that wraps after its slashes, and inside a name only where it must. */
export function Path({ children }: { children: string }): ReactNode {
  return Array.from(children.matchAll(/[^/]*\/|[^/]+/g), ({ 0: part, index }) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));
}
