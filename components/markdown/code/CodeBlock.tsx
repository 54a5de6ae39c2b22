import { memo, type ReactNode } from 'react';
import { markdownStrings } from '../../strings/markdown.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { type OnDemand, onDemand, useOnDemand } from '../../ui/on-demand.ts';
import { useStyles } from '../../ui/styles.ts';
import { LIMITS } from '../parse/limits.ts';
import css from './CodeBlock.css?inline';
import type { Highlighter } from './grammars.ts';

const PIECE_CHARS = 1000;
/** Each colouring lays out all that it covers, so the rest waits for the block's end. */
const COLOURED_WHILE_OPEN = 10_000;

interface CodeBlockProps {
  code: string;
  language: string;
  open: boolean;
}

export function CodeBlock({ code, language, open }: CodeBlockProps): ReactNode {
  useStyles(css);
  const strings = useStrings(markdownStrings);
  const coloured = colouredLength(code, open);
  return (
    <div className="code-block" dir="ltr">
      <div className="code-block-bar">
        <span className="muted truncate">{language}</span>
        <CopyButton text={code} label={strings.markdownCopyCode} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long lines must scroll by keyboard */}
      <pre tabIndex={0}>
        <code>
          <span>
            <Highlighted code={code.slice(0, coloured)} language={language.toLowerCase()} />
          </span>
          {piecesOf(code, coloured).map(([start, end]) => (
            <span key={start}>{code.slice(start, end)}</span>
          ))}
        </code>
      </pre>
    </div>
  );
}

/**
 * A highlighter must read from the top. Growing code is therefore coloured in whole lines, and in steps of
 * about a tenth of its length, which keeps the total work linear.
 */
function colouredLength(code: string, open: boolean): number {
  if (!open && code.length <= LIMITS.highlightedLength) return code.length;
  const step = 2 ** Math.max(0, Math.floor(Math.log2(code.length)) - 3);
  return (
    code.lastIndexOf(
      '\n',
      Math.min(code.length - (code.length % step), open ? COLOURED_WHILE_OPEN : LIMITS.highlightedLength),
    ) + 1
  );
}

/** The lines that have no colour, in pieces, so that only the last is laid out again as it grows. */
function piecesOf(code: string, from: number): [number, number][] {
  const pieces: [number, number][] = [];
  for (let start = from, end = from; start < code.length; start = end) {
    end = code.indexOf('\n', start + PIECE_CHARS) + 1 || code.length;
    pieces.push([start, end]);
  }
  return pieces;
}

const highlighters = new Map<string, OnDemand<Highlighter | undefined>>();

function highlighterFor(language: string): OnDemand<Highlighter | undefined> {
  const highlighter =
    highlighters.get(language) ?? onDemand(async () => (await import('./grammars.ts')).loadGrammar(language));
  highlighters.set(language, highlighter);
  return highlighter;
}

const Highlighted = memo(function Highlighted({ code, language }: Omit<CodeBlockProps, 'open'>): ReactNode {
  const [highlight] = useOnDemand(language ? highlighterFor(language) : undefined);
  if (!highlight || code.split('\n').some((line) => line.length > LIMITS.highlightedLineLength)) return code;
  return highlight(code);
});
