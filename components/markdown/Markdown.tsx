import { memo, type ReactNode, useRef } from 'react';
import { useStyles } from '../ui/styles.ts';
import { BlockView } from './BlockView.tsx';
import { CitationRenderer, LinkBase, LinkDefinitions } from './contexts.ts';
import css from './Markdown.css?inline';
import { PlainOnError } from './PlainOnError.tsx';
import { type Parsed, parse } from './parse/parse.ts';
import { withoutUndecidedLine } from './parse/unfinished.ts';
import { Sequence } from './Sequence.tsx';

interface MarkdownProps {
  text: string;
  /** More text is coming, so unfinished syntax at the end is completed or held back. */
  streaming?: boolean;
  /** The page against which relative links resolve. */
  linkBase?: string;
  /** Draws one number of a citation such as [3] or [3, 4]. Null leaves it as written. Keep its identity stable. */
  renderCitation?: (n: number) => ReactNode;
}

export const Markdown = memo(function Markdown(props: MarkdownProps): ReactNode {
  useStyles(css);
  return (
    <PlainOnError text={props.text}>
      <Formatted {...props} />
    </PlainOnError>
  );
});

function Formatted({ text, streaming = false, linkBase, renderCitation }: MarkdownProps): ReactNode {
  const lines = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  const source = streaming ? withoutUndecidedLine(lines) : lines;
  // Only a cache: any earlier result, even that of a discarded render, gives the same blocks.
  const parsed = useRef<Parsed>(undefined);
  parsed.current = parse(source, parsed.current);

  return (
    <LinkBase value={linkBase}>
      <LinkDefinitions value={parsed.current.links}>
        <CitationRenderer value={renderCitation}>
          <div className="markdown" data-streaming={streaming || undefined}>
            <Sequence
              box={(nodes) => nodes}
              Item={BlockView}
              items={parsed.current.blocks}
              open={streaming && !source.endsWith('\n\n')}
            />
          </div>
        </CitationRenderer>
      </LinkDefinitions>
    </LinkBase>
  );
}
