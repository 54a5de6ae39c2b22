import { type ComponentType, memo, type ReactNode } from 'react';

const GROUP_SIZE = 32;

export interface ItemProps<T> {
  item: T;
  /** The text is still being written, and it ends in this item. */
  open: boolean;
}

interface SequenceProps<T> {
  items: T[];
  open: boolean;
  /** Should be memoised. */
  Item: ComponentType<ItemProps<T>>;
  /** Puts each group in an element, so that the browser too can pass over it. */
  box?(nodes: ReactNode, start: number): ReactNode;
}

/** A growing list or table is drawn in several pieces once it is this long, and as one when it has ended. */
export const isGiant = (items: unknown[], open: boolean): boolean => open && items.length > 2 * GROUP_SIZE;

function Items<T>({ items, open, Item, box, start }: SequenceProps<T> & { start: number }): ReactNode {
  const nodes = items.map((item, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: text only grows at its end, so position is identity
    <Item key={index} item={item} open={open && index === items.length - 1} />
  ));
  return box ? <div className="markdown-group">{box(nodes, start)}</div> : nodes;
}

// memo() drops type parameters.
const Group = memo(
  Items,
  (a, b) =>
    a.open === b.open && a.items.length === b.items.length && a.items.every((item, i) => item === b.items[i]),
) as typeof Items;

/** Blocks, list items or rows in memoised groups, so that React passes over the finished ones a group at a time. */
export function Sequence<T>({ items, open, ...rest }: SequenceProps<T>): ReactNode {
  const groups: ReactNode[] = [];
  for (let start = 0; start < items.length; start += GROUP_SIZE) {
    const end = start + GROUP_SIZE;
    groups.push(
      <Group
        key={start}
        start={start}
        items={items.slice(start, end)}
        open={open && end >= items.length}
        {...rest}
      />,
    );
  }
  return groups;
}
