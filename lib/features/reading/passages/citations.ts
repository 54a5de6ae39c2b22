import type { Message, ToolResult } from '../../../chat/transcript.ts';
import type { Passage } from '../content/content.ts';

export interface CitedPassage {
  url: string;
  title: string;
  passage: Passage;
}

export function resultsIn(messages: readonly Message[]): ToolResult[] {
  return messages
    .flatMap((message) => (message.role === 'assistant' ? message.parts : []))
    .flatMap((part) => (part.type === 'tool' && part.result) || []);
}

/** The page's text as it reached the model, in which a source's passages stand. */
export function sentText({ text, source }: ToolResult): string {
  return source?.sections ?? text;
}

/** The passage that was sent under that number, if any was. */
export function findCited(results: ToolResult[], n: number): CitedPassage | undefined {
  for (const result of results) {
    const { source } = result;
    const sent = source?.passages.find((passage) => passage.n === n);
    if (!source || !sent) continue;
    const { start, end, page, seconds, frameOrigin, from = source } = sent;
    return {
      url: from.url,
      title: from.title,
      passage: { markdown: sentText(result).slice(start, end), page, seconds, frameOrigin },
    };
  }
  return undefined;
}
