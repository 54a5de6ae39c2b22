import { createContext, memo, type ReactNode, useContext } from 'react';
import { directionOf } from './direction.ts';
import { Inline } from './Inline.tsx';
import type { Block } from './parse/lex-blocks.ts';
import { type ItemProps, isGiant, Sequence } from './Sequence.tsx';

type TableBlock = Extract<Block, { type: 'table' }>;

const Alignments = createContext<TableBlock['align']>([]);

export function Table({ table, open }: { table: TableBlock; open: boolean }): ReactNode {
  const whole = (rows: ReactNode, start = 0): ReactNode => (
    <table>
      {!start && (
        <thead>
          <Row item={table.header} open={false} Cell="th" />
        </thead>
      )}
      <tbody>{rows}</tbody>
    </table>
  );
  const box = isGiant(table.rows, open) ? whole : undefined;
  const rows = <Sequence items={table.rows} open={open} Item={Row} box={box} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard
    <div className="markdown-table" tabIndex={0} dir={directionOf(table.header.join(''))}>
      <Alignments value={table.align}>{box ? rows : whole(rows)}</Alignments>
    </div>
  );
}

const Row = memo(function Row({
  item: cells,
  open,
  Cell = 'td',
}: ItemProps<string[]> & { Cell?: 'td' | 'th' }): ReactNode {
  const alignments = useContext(Alignments);
  const openColumn = open ? cells.findLastIndex(Boolean) : -1;
  return (
    <tr>
      {cells.map((text, column) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a cell's column is its identity
        <Cell key={column} data-align={alignments[column]}>
          <bdi>
            <Inline text={text} open={column === openColumn} inCell />
          </bdi>
        </Cell>
      ))}
    </tr>
  );
});
