import type { ReactNode } from 'react';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { useStyles } from '../../ui/styles.ts';
import css from './FileText.css?inline';
import { workspaceStrings } from './strings.ts';

export function FileText({ children }: { children: ReactNode }): ReactNode {
  useStyles(css);
  const strings = useStrings(workspaceStrings);
  if (children === undefined) return <p className="muted">{strings.workspaceBinary}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <pre className="workspace-text" tabIndex={0}>
      {children}
    </pre>
  );
}

const TAGS = { '+': 'ins', '-': 'del' } as const;

/** The whole diff, however long: what is accepted must have been there to read. */
export function Diff({ lines }: { lines: string[] | undefined }): ReactNode {
  const strings = useStrings(workspaceStrings);
  const runs: { mark: string; text: string; at: number }[] = [];
  for (const [at, line] of (lines ?? []).entries()) {
    const open = runs.at(-1);
    if (open?.mark === line.charAt(0)) open.text += `\n${line}`;
    else runs.push({ mark: line.charAt(0), text: line, at });
  }
  return (
    <FileText>
      {lines &&
        runs.map(({ mark, text, at }) => {
          if (mark === '@') {
            const line = text.slice('@@ '.length);
            return (
              line !== '1' && (
                <span key={at} className="muted">
                  {fill(strings.workspaceFromLine, { line })}
                </span>
              )
            );
          }
          const Tag = mark === '+' || mark === '-' ? TAGS[mark] : 'span';
          return <Tag key={at}>{text}</Tag>;
        })}
    </FileText>
  );
}
