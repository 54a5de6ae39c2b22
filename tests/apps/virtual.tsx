// Real components that draw only what is in view. Each takes the number of its rows.
import { useVirtualizer } from '@tanstack/react-virtual';
import { basicSetup, EditorView } from 'codemirror';
import { useRef } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Grid, List } from 'react-window';

const root = () => document.getElementById('root');
const draw = (element) => flushSync(() => createRoot(root()).render(element));

const Row = ({ index, style }) => <div style={style}>Row {index} is here.</div>;

export function reactWindowList(count: number) {
  draw(<List rowComponent={Row} rowCount={count} rowHeight={30} rowProps={{}} style={{ height: 400 }} />);
}

const Cell = ({ rowIndex, columnIndex, style, ariaAttributes }) => (
  <div style={style} {...ariaAttributes}>{`r${rowIndex}c${columnIndex}`}</div>
);

export function reactWindowGrid(count: number) {
  const sizes = { rowCount: count, rowHeight: 30, columnCount: 12, columnWidth: 100 };
  draw(<Grid cellComponent={Cell} cellProps={{}} {...sizes} style={{ height: 400, width: 600 }} />);
}

/** Its rows differ in height, and are measured as they are drawn. */
function Measured({ count }) {
  const pane = useRef(null);
  const list = useVirtualizer({ count, getScrollElement: () => pane.current, estimateSize: () => 30 });
  return (
    <div ref={pane} style={{ height: 400, overflow: 'auto' }}>
      <div style={{ height: list.getTotalSize(), position: 'relative' }}>
        {list.getVirtualItems().map(({ key, index, start }) => (
          <div
            key={key}
            data-index={index}
            ref={list.measureElement}
            style={{ position: 'absolute', transform: `translateY(${start}px)`, padding: (index % 4) * 8 }}
          >
            Row {index} is here.
          </div>
        ))}
      </div>
    </div>
  );
}

export const tanStack = (count: number) => draw(<Measured count={count} />);

export function codeMirror(doc: string) {
  new EditorView({
    doc,
    parent: root(),
    extensions: [basicSetup, EditorView.theme({ '&': { height: '400px' } })],
  });
}
