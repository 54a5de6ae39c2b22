import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import sniffHtmlEncoding from 'html-encoding-sniffer';
import { marked } from 'marked';
import { parse as parseYaml } from 'yaml';
import { guessText } from '../../lib/base/guess-text.ts';
import { dig, textOf } from '../../lib/base/json.ts';
import { readHtml } from './html.ts';
import type { Read } from './read.ts';

export const MAX_FILE_BYTES = 100e6;
const FRONT_MATTER = /^---\r?\n([\s\S]*?)\r?\n---\s*?\n/;

async function html(bytes: Uint8Array, charset?: string): Promise<Read> {
  const encoding = sniffHtmlEncoding(bytes, {
    transportLayerEncodingLabel: charset,
    defaultEncoding: 'UTF-8',
  });
  return readHtml(legacyHookDecode(bytes, encoding.toLowerCase()));
}

async function markdown(bytes: Uint8Array): Promise<Read> {
  const { text } = await guessText(bytes);
  const [matter = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  const fields: unknown = parseYaml(yaml);
  const read = readHtml(`<main>${await marked.parse(text.slice(matter.length))}</main>`);
  const isHidden = dig(fields, 'draft') === true || dig(fields, 'noindex') === true;
  return {
    ...read,
    title: textOf(dig(fields, 'title')) ?? read.title,
    robots: isHidden ? 'noindex' : textOf(dig(fields, 'robots')),
    permalink: textOf(dig(fields, 'permalink')),
  };
}

async function pdf(bytes: Uint8Array): Promise<Read> {
  await import('./newer-javascript.ts');
  const { readPdf } = await import('../../lib/features/reading/pdf/pdf.ts');
  const { passages } = await readPdf(bytes, { url: '', title: '' });
  return { blocks: passages.map(({ markdown, page = 1 }) => ({ markdown, page })) };
}

const FORMATS = [
  { ending: /\.x?html?$/i, type: /^(?:text\/html|application\/xhtml\+xml)/i, read: html },
  { ending: /\.(?:md|markdown)$/i, type: /^text\/(?:x-)?markdown/i, read: markdown },
  { ending: /\.pdf$/i, type: /^application\/pdf/i, read: pdf },
];

/** How to read a file, if it is of a kind that is indexed. */
export function readerFor(
  path: string,
  contentType = '',
): ((bytes: Uint8Array, charset?: string) => Promise<Read>) | undefined {
  return (
    FORMATS.find(({ type }) => type.test(contentType)) ?? FORMATS.find(({ ending }) => ending.test(path))
  )?.read;
}
