import { fenced } from '../../../base/markdown.ts';
import { gap, LIMITS } from './blocks/gaps.ts';
import { escapeLineStart, escapeText } from './blocks/markdown.ts';
import type { Parts } from './frames.ts';
import { splitText } from './split.ts';

/** Paragraphs shorter than this join the next one. */
const SHORT_CHARS = 100;

const asCode = (code: string, language: string): string[] =>
  splitText(code).flatMap((piece) =>
    piece.trim() ? fenced(piece.replace(/^\n+/, '').trimEnd(), language) : [],
  );

export function gather(paragraphs: string[]): string[] {
  const passages: string[] = [];
  let open = '';
  for (const paragraph of paragraphs.filter((it) => it.trim())) {
    open += `${open && '\n\n'}${paragraph.replace(/^\n+/, '').trimEnd()}`;
    if (open.length < SHORT_CHARS) continue;
    passages.push(open);
    open = '';
  }
  return open ? [...passages, open] : passages;
}

/** Text with no marks of its own, as passages of Markdown. */
export function plainPassages(text: string): string[] {
  const escaped = (piece: string): string => escapeText(piece).split('\n').map(escapeLineStart).join('\n');
  return gather(
    text
      .split(/\n[ \t]*\n/)
      .flatMap(splitText)
      .map(escaped),
  );
}

function markdownPassages(text: string): string[] {
  // Splitting leaves prose, language and code in turn.
  const parts = text.split(/^```([\w+#-]*)[^`\n]*\n(.*?)^```$/ms);
  return parts.flatMap((part, index) => {
    if (index % 3 === 0) return gather(part.split(/\n[ \t]*\n/).flatMap(splitText));
    return index % 3 === 2 ? asCode(part, parts[index - 1] ?? '') : [];
  });
}

/** Breaks JSON that came as one line between its values. Parsing it would round long numbers. */
function withLines(json: string): string {
  if (json.trimEnd().includes('\n')) return json;
  return json.replace(/"(?:[^"\\]+|\\.)*"?|[}\]],/g, (token) =>
    token.startsWith('"') ? token : `${token}\n`,
  );
}

/** A tab that shows a file as text: JSON, XML, Markdown or anything plain. */
export function readTextDocument(): Parts {
  const type = document.contentType;
  if (type === 'application/pdf') return { passages: [], foreign: [], gaps: [gap('embedded_file')] };
  const xml = document.getElementById('webkit-xml-viewer-source-xml')?.firstElementChild ?? document;
  const whole = type.includes('xml')
    ? new XMLSerializer().serializeToString(xml)
    : (document.querySelector('body > pre')?.textContent ?? '');
  const text = whole.slice(0, LIMITS.chars);
  let passages: string[];
  if (type.includes('json')) passages = asCode(withLines(text), 'json');
  else if (type.includes('markdown') || /\.(?:md|markdown)$/i.test(location.pathname))
    passages = markdownPassages(text);
  else passages = /xml|javascript|css/.test(type) ? asCode(text, '') : plainPassages(text);
  return {
    passages: passages.map((markdown) => ({ markdown })),
    foreign: [],
    gaps: whole.length > text.length ? [gap('too_large')] : [],
  };
}
