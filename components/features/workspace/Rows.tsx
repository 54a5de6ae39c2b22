import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { LinkButton } from '../../ui/buttons.tsx';
import { Path } from './Path.tsx';
import { workspaceStrings } from './strings.ts';

const PAGE = 20;

interface RowsProps<Item> {
  items: Item[];
  keyOf(item: Item): string;
  children(item: Item): ReactNode;
}

/** A list that may be thousands long, shown a page at a time. */
export function Rows<Item>({ items, keyOf, children }: RowsProps<Item>): ReactNode {
  const strings = useStrings(workspaceStrings);
  const [shown, setShown] = useState(PAGE);
  return (
    <ul className="workspace-rows">
      {items.slice(0, shown).map((item) => (
        <li key={keyOf(item)}>{children(item)}</li>
      ))}
      {items.length > shown && (
        <li>
          <LinkButton
            label={fill(strings.workspaceShowMore, { count: items.length - shown })}
            onClick={() => setShown(shown * 5)}
          />
        </li>
      )}
    </ul>
  );
}

interface FoldProps {
  label: string;
  tag?: ReactNode;
  children: ReactNode;
}

/** A row that opens. What it holds is not rendered, and so not fetched, until then. */
export function Fold({ label, tag, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details
      className="workspace-fold"
      onToggle={({ target, currentTarget }) => target === currentTarget && setOpen(currentTarget.open)}
    >
      <summary className="workspace-row">
        <ChevronRight />
        <span className="workspace-path">
          <Path>{label}</Path>
        </span>
        <span className="muted">{tag}</span>
      </summary>
      {open && <div className="stack tight workspace-inside">{children}</div>}
    </details>
  );
}
