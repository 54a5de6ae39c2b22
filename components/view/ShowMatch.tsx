import { type ReactNode, useEffect, useRef } from 'react';
import { escapeRegExp } from '../../lib/base/escape-regexp.ts';
import { useStyles } from '../ui/styles.ts';
import { type Found, foundIn } from './found.ts';
import { useSession } from './session-context.ts';

const NAME = 'sidelong-match';
/** Markdown and citations draw a moment after their message. */
const FOLLOW_MS = 1500;

function rangesOf(text: string, root: Element): Range[] {
  const ranges: Range[] = [];
  const nodes = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    const { currentNode: node } = nodes;
    for (const { index } of node.nodeValue?.matchAll(new RegExp(escapeRegExp(text), 'gi')) ?? []) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      ranges.push(range);
    }
  }
  return ranges;
}

/** Highlights a text in the element that follows, and scrolls to it. */
export function ShowMatch({ found }: { found: Found }): ReactNode {
  const store = foundIn(useSession());
  useStyles(`::highlight(${NAME}){color:#000;background:#fde293}`);
  const marker = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const until = Date.now() + FOLLOW_MS;
    let frame = requestAnimationFrame(function show(): void {
      const root = marker.current?.nextElementSibling;
      const ranges = root ? rangesOf(found.match, root) : [];
      CSS.highlights?.set(NAME, new Highlight(...ranges));
      (ranges[0]?.startContainer.parentElement ?? root)?.scrollIntoView({ block: 'center' });
      if (Date.now() < until) frame = requestAnimationFrame(show);
    });
    const stop = (): void => cancelAnimationFrame(frame);
    const listening = new AbortController();
    for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, stop, listening);
    return () => {
      stop();
      listening.abort();
      CSS.highlights?.delete(NAME);
      if (store.getState().found === found) store.setState({ found: undefined });
    };
  }, [found, store]);
  return <span ref={marker} hidden />;
}
