import { glance } from '../../agent/glance.ts';
import { kindOfMessage } from '../../agent/message-kind.ts';
import type { ModelTurn } from '../../agent/turn.ts';
import { terms } from '../../base/search/terms.ts';
import { estimateTokens } from '../../base/tokens.ts';
import { samePage } from '../../base/url.ts';
import type { ToolResult } from '../../chat/transcript.ts';
import type { Tool } from '../../tools/tool.ts';
import { addedTo } from './added.ts';
import { resultsIn } from './passages/citations.ts';
import { READ_ACTIVE_TAB } from './read-tool.ts';
import { MAX_QUERY_CHARS } from './readings.ts';

const SMALL_TOKENS = 2500;
/** As long as the reader itself may take. */
const WHOLE_READING_MS = 180_000;
const NAMES_PAGE =
  /\b(?:this|the) (?:page|article|post|site|text|document|paper|pdf|video|thread|recipe|story|table|author)\b|\bhere\b|diese[rm]? (?:seite|artikel)|cette page|cet article|esta página|questa pagina|这个?(?:页面|网页)|这篇|この(?:ページ|記事)|이 페이지/i;
/** Shorter words are mostly those that every text has. */
const MIN_TERM_CHARS = 5;

/** Whether the page has most of the question's longer words. */
function speaksOf(question: string, page: string): boolean {
  const asked = terms(question).filter((term) => term.length >= MIN_TERM_CHARS || /\P{ASCII}/u.test(term));
  const found = new Set(terms(page));
  return asked.filter((term) => found.has(term)).length > asked.length / 2;
}

/** A question's first request holds the page, if that is small or the question is plainly about it. */
export async function readingForQuestion(turn: ModelTurn, tools: Map<string, Tool>): Promise<void> {
  const { prompt } = turn;
  const tool = tools.get(READ_ACTIVE_TAB);
  const kind = kindOfMessage(prompt.text);
  const hasRead = resultsIn(turn.messages()).some(
    ({ source }) => source && samePage(source.url, prompt.page.url),
  );
  // What the user has added is more likely the subject.
  const hasOther = addedTo(turn.messages()).length > 0 || prompt.attachments?.length;
  if (!tool || kind === 'task' || kind === 'greeting' || hasRead || hasOther) return;
  const query = prompt.text.slice(0, MAX_QUERY_CHARS);
  const keep = ({ text, source }: ToolResult): boolean =>
    (source?.sentChars === source?.totalChars && estimateTokens(text) <= SMALL_TOKENS) ||
    (kind === 'question' && speaksOf(query, text));
  const isPlain = kind === 'question' && NAMES_PAGE.test(query);
  await glance(turn, tool, { query }, isPlain ? { withinMs: WHOLE_READING_MS } : { keep });
}
