import { fenced } from '../../base/markdown.ts';
import { httpUrl } from '../../base/url.ts';
import type {
  AssistantMessage,
  Attachment,
  Conversation,
  Message,
  Part,
  UserMessage,
} from '../../chat/transcript.ts';
import { OTHER_SHELF } from './shelf.ts';

/** Markdown blocks to go below the last of `messages`, which is an answer: its sources, warnings and the like. */
export type AnswerNotes = (messages: Message[]) => string[];

/** Text that stays text, line by line, in any Markdown viewer. Some take `\[` with `\]` for a formula. */
function plain(text: string): string {
  return text
    .replace(/[\\`*_[<>|~&$#]/g, '\\$&')
    .replace(/^[ \t]*(\d*)([-+=]|(?<=\d)[.)](?=\s))/gm, '$1\\$2')
    .replace(/^ {4}|^\t/gm, '\u00a0'.repeat(4));
}

export const line = (text: string): string => plain(text.replace(/\s+/g, ' ').trim());

export function link({ title, url }: { title: string; url: string }): string {
  const target = httpUrl(url)?.href.replace(/[\\<>]/g, encodeURIComponent);
  return target ? `[${line(title || url).replaceAll(']', '&#93;')}](<${target}>)` : line(title || url);
}

/** An answer that was cut inside a code block would swallow the rest of the file. */
function closeFence(markdown: string): string {
  let open = '';
  for (const [, fence = '', rest = ''] of markdown.matchAll(/^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)$/gm)) {
    if (!open) open = fence;
    else if (fence.startsWith(open) && !rest.trim()) open = '';
  }
  return open ? `${markdown}\n${open}` : markdown;
}

function attachment(file: Attachment): string[] {
  return [`Attached: ${line(file.name)}`, file.type === 'text' ? fenced(file.text, '') : ''];
}

function question(message: UserMessage, previousUrl: string): string[] {
  const { text, page, selection, attachments = [], documents = [], tabs = [] } = message;
  return [
    '## You',
    page.url === previousUrl ? '' : `On ${link(page)}`,
    plain(text).replace(/(?<=\S)\r?\n(?=.)/g, '  \n'),
    selection ? `Selected:\n\n${fenced(selection, '')}` : '',
    ...attachments.flatMap(attachment),
    ...documents.map(({ title }) => `Attached: ${line(title)}`),
    ...tabs.map((tab) => `With ${link(tab)}`),
  ];
}

function partOf(part: Part): string {
  if (part.type === 'text') return closeFence(part.text);
  if (part.type !== 'tool') return '';
  return part.result?.source ? `> Read ${link(part.result.source)}` : `> Used ${line(part.name)}`;
}

/** An answer as it is copied. */
export const withNotes = (text: string, notes: string[]): string =>
  [notes.length ? closeFence(text) : text, ...notes].join('\n\n');

function answer({ model, parts, status, failure }: AssistantMessage, notes: string[]): string[] {
  const ending = failure?.message ?? (status === 'stopped' ? 'Stopped.' : 'Interrupted.');
  return [
    `## Sidelong${model ? ` (${line(model.id)})` : ''}`,
    ...parts.map(partOf),
    ...notes,
    status === 'done' ? '' : `> ${line(ending)}`,
  ];
}

/** A conversation for reading. Reasoning, images and what tools returned are only in the JSON export. */
export function toMarkdown({ title, shelf, createdAt, messages }: Conversation, notes?: AnswerNotes): string {
  const day = new Date(createdAt).toLocaleDateString('sv');
  const blocks = [`# ${line(title)}`, shelf === OTHER_SHELF ? day : `${line(shelf)}, ${day}`];
  let url = '';
  for (const [index, message] of messages.entries()) {
    if (message.voice && !(message.role === 'user' ? message.text : message.parts.length)) continue;
    if (message.role === 'assistant')
      blocks.push(...answer(message, notes?.(messages.slice(0, index + 1)) ?? []));
    else {
      blocks.push(...question(message, url));
      url = message.page.url;
    }
  }
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
