import type { ConversationInfo, Message } from '../../chat/transcript.ts';
import { type Head, messageSlot } from './format.ts';
import { overviewOf } from './overview.ts';
import type { Records } from './records.ts';

const READ_AT_ONCE = 50;
const EXCERPT_BEFORE = 24;
const EXCERPT_AFTER = 100;

interface Excerpt {
  before: string;
  match: string;
  after: string;
}

export interface Entry extends ConversationInfo {
  /** Where a search first matched in the messages. */
  excerpt?: Excerpt & { messageId: string };
}

/** Drops what people leave out when they type a search: case, accents, width, Hebrew and Arabic vowel marks. */
function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, '')
    .toLowerCase()
    .replace(/[ßςı‘’]/g, (letter) => ({ ß: 'ss', ς: 'σ', ı: 'i' })[letter] ?? "'");
}

function textsOf(message: Message): string[] {
  if (message.role === 'assistant')
    return message.parts.flatMap((part) => (part.type === 'text' ? part.text : []));
  const attached = (message.attachments ?? []).flatMap((file) =>
    file.type === 'text' ? [file.name, file.text] : file.name,
  );
  const documents = (message.documents ?? []).flatMap(({ title, passages }) => [
    title,
    ...passages.map(({ markdown }) => markdown),
  ]);
  return [
    message.text,
    message.page.title,
    message.page.url,
    message.selection ?? '',
    ...attached,
    ...documents,
  ];
}

/** The length of the longest start of `text` that folds to at most `foldedLength`. */
function unfoldedLength(text: string, foldedLength: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    // One unit more completes a surrogate pair, which folds differently from its half.
    const end = middle + ((text.codePointAt(middle - 1) ?? 0) > 0xffff ? 1 : 0);
    if (fold(text.slice(0, end)).length <= foldedLength) low = end;
    else high = middle - 1;
  }
  return low;
}

function excerptOf(text: string, word: string): Excerpt {
  const at = fold(text).indexOf(word);
  const [start, end] = [unfoldedLength(text, at), unfoldedLength(text, at + word.length)];
  const tidy = (part: string): string => part.replace(/\p{Surrogate}|[*`#]/gu, '').replace(/\s+/g, ' ');
  const before = tidy(text.slice(Math.max(0, start - EXCERPT_BEFORE), start));
  return {
    before: start > EXCERPT_BEFORE ? `…${before.replace(/^\S* /, '')}` : before,
    match: text.slice(start, end),
    after: tidy(text.slice(end, end + EXCERPT_AFTER)),
  };
}

const wholeText = (info: ConversationInfo, messages: Message[]): string =>
  fold([info.title, info.shelf, ...messages.flatMap(textsOf)].join('\n'));

function entryFor(info: ConversationInfo, messages: Message[], words: string[]): Entry {
  for (const word of words) {
    for (const message of messages) {
      const text = textsOf(message).find((each) => each !== info.title && fold(each).includes(word));
      if (text) return { ...info, excerpt: { ...excerptOf(text, word), messageId: message.id } };
    }
  }
  return info;
}

/** The conversations in which every word of `query` occurs, in the order of `heads`, stopping once there are `enough`. */
export async function search(
  records: Records,
  heads: Head[],
  query: string,
  enough: number,
  signal?: AbortSignal,
): Promise<Entry[]> {
  const words = fold(query).split(/\s+/).filter(Boolean);
  const overview = overviewOf(records);
  const mayMatch = overview.mayHave(words);
  const left = heads.filter(mayMatch);
  const found: Entry[] = [];
  while (left.length && found.length < enough) {
    signal?.throwIfAborted();
    // Another search may have read them meanwhile.
    const batch = left.splice(0, READ_AT_ONCE).filter(mayMatch);
    const slots = batch.flatMap(({ info, messageIds }) => messageIds.map((id) => messageSlot(info.id, id)));
    const messages = slots.length ? await records.read(slots) : [];
    for (const head of batch) {
      const own = messages.splice(0, head.messageIds.length).filter((message) => message !== undefined);
      const text = wholeText(head.info, own);
      overview.keepText(head, text);
      if (words.every((word) => text.includes(word))) found.push(entryFor(head.info, own, words));
    }
  }
  return found;
}
