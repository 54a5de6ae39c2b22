import { createElement, Fragment, type ReactNode, useContext } from 'react';
import { CitationRenderer } from './contexts.ts';

/** With the space before it and the stop after it, so that a line breaks at neither. */
const CITATION = /( ?\[\d{1,5}(?:, ?\d{1,5}){0,30}\][.,;:]?)/;
const MAX_UNBROKEN = 4;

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
  const [space, list = '', stop] = written.split(/[[\]]/);
  const numbers = list.split(',').map(Number);
  const nodes = numbers.map((n) => render?.(n) ?? null);
  if (nodes.every((node) => node === null)) return written;
  const chips = nodes.map((node, index) => node ?? `[${numbers[index]}]`);
  // A long run of chips must be able to wrap.
  const className = chips.length > MAX_UNBROKEN ? undefined : 'markdown-cited';
  return createElement('span', { className }, space, ...chips, stop);
}
