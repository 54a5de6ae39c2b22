import { answerText } from '../../chat/answer-text.ts';
import type { Message } from '../../chat/transcript.ts';

/** Mail programs on Windows refuse an address of over 2,000 characters. */
const MAX_LINK_CHARS = 1900;
const SLOT = /\{conversation\}|%7Bconversation%7D/i;
const CITATIONS = / ?\[\d+(?:, ?\d+)*\]/g;

/** The owner's address as a link, or nothing if it is none. A bare mail address will do. */
export function contactUrl(contact: string, base: string): URL | undefined {
  const address = contact.trim().replace(/^[^\s:/@]+@[^\s:/@]+$/, 'mailto:$&');
  const url = address && URL.canParse(address, base) ? new URL(address, base) : undefined;
  return url && /^(https?|mailto|tel):$/.test(url.protocol) ? url : undefined;
}

function withText(url: URL, text: string): string {
  const value = encodeURIComponent(text.toWellFormed());
  if (SLOT.test(url.href)) return url.href.replace(SLOT, () => value);
  const [address, ...fragment] = url.href.split('#');
  const field = url.protocol === 'mailto:' ? 'body' : 'conversation';
  return [`${address}${url.search ? '&' : '?'}${field}=${value}`, ...fragment].join('#');
}

/** The link with as much of the conversation as fits. Answers are cut before questions, and the oldest turns go first. */
export function contactLink(url: URL, messages: Message[], names: Record<Message['role'], string>): string {
  if (url.protocol === 'tel:') return url.href;
  const page = messages.findLast((message) => message.role === 'user')?.page.url.split(/[?#]/)[0] ?? '';
  const lineOf = (message: Message, most: number): string => {
    const text = message.role === 'user' ? message.text : answerText(message).replace(CITATIONS, '');
    const limit = message.role === 'user' ? 3 * most : most;
    return `${names[message.role]}: ${text.length > limit ? `${text.slice(0, limit)}…` : text}`;
  };
  for (const count of [20, 10, 6, 4, 2]) {
    for (const most of count > 2 ? [600, 100] : [600, 300, 100, 40, 15]) {
      const lines = messages.slice(-count).map((message) => lineOf(message, most));
      const link = withText(url, [...lines, page].join('\n\n').replaceAll('\n', '\r\n'));
      if (link.length <= MAX_LINK_CHARS) return link;
    }
  }
  return withText(url, '');
}
