import { createElement, Fragment, type ReactNode, useContext } from 'react';
import { CitationRenderer } from './contexts.ts';

const CITATION = /(\[\d{1,5}(?:, ?\d{1,5}){0,30}\])/;

/** Text with its citations picked out. `renderText` draws what lies between them. */
export function withCitations(text: string, renderText: (text: string) => ReactNode): ReactNode {
  const pieces = text.split(CITATION);
  if (pieces.length === 1) return renderText(text);
  const nodes = pieces.map((piece, index) =>
    index % 2 ? createElement(Citation, { written: piece }) : renderText(piece),
  );
  return createElement(Fragment, null, ...nodes);
}

function Citation({ written }: { written: string }): ReactNode {
  const render = useContext(CitationRenderer);
  const numbers = written.slice(1, -1).split(',').map(Number);
  const nodes = numbers.map((n) => render?.(n) ?? null);
  if (nodes.every((node) => node === null)) return written;
  return createElement(Fragment, null, ...nodes.map((node, index) => node ?? `[${numbers[index]}]`));
}
