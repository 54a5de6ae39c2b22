import { createElement, memo, type ReactNode } from 'react';
import { markdownStrings } from '../strings/markdown.ts';
import { useStrings } from '../strings/use-strings.ts';
import { CodeBlock } from './code/CodeBlock.tsx';
import { directionOf, leadingText } from './direction.ts';
import { Inline } from './Inline.tsx';
import { Maths } from './maths/Maths.tsx';
import type { Block, ListItem } from './parse/lex-blocks.ts';
import { withoutTableHeader } from './parse/unfinished.ts';
import { type ItemProps, isGiant, Sequence } from './Sequence.tsx';
import { Table } from './Table.tsx';

export const BlockView = memo(function BlockView({ item: block, open }: ItemProps<Block>): ReactNode {
  switch (block.type) {
    case 'paragraph': {
      const text = open ? withoutTableHeader(block.text) : block.text;
      return (
        <p dir="auto">
          <Inline text={text} open={open} />
        </p>
      );
    }
    case 'heading':
      return createElement(`h${block.depth}`, { dir: 'auto' }, <Inline text={block.text} open={open} />);
    case 'code':
      if (block.language === 'math' && !open) return <Maths tex={block.text} source={block.text} display />;
      return <CodeBlock code={block.text.trimEnd()} language={block.language} open={open} />;
    case 'maths':
      if (block.closed) return <Maths tex={block.tex} source={block.raw} display />;
      return open ? null : <p>{block.raw.trim()}</p>;
    case 'quote':
      return (
        <blockquote dir={directionOf(leadingText(block.blocks))}>
          <Sequence items={block.blocks} open={open} Item={BlockView} />
        </blockquote>
      );
    case 'list': {
      const list = (nodes: ReactNode, from = 0): ReactNode =>
        block.start === undefined ? <ul>{nodes}</ul> : <ol start={block.start + from}>{nodes}</ol>;
      const box = isGiant(block.items, open) ? list : undefined;
      const items = <Sequence items={block.items} open={open} Item={ListItemView} box={box} />;
      return box ? items : list(items);
    }
    case 'table':
      return <Table table={block} open={open} />;
    case 'rule':
      return <hr />;
    case 'definition':
      return null;
  }
});

const ListItemView = memo(function ListItemView({ item, open }: ItemProps<ListItem>): ReactNode {
  const strings = useStrings(markdownStrings);
  const { checked, blocks } = item;
  return (
    <li
      dir={directionOf(leadingText(blocks))}
      className={checked === undefined ? undefined : 'markdown-task'}
    >
      {checked !== undefined && (
        <input type="checkbox" checked={checked} disabled aria-label={strings.markdownTask} />
      )}
      <Sequence items={blocks} open={open} Item={BlockView} />
    </li>
  );
});
