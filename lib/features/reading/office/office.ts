import type { FileContent, Gap } from '../content/content.ts';
import { LIMITS } from '../reader/blocks/gaps.ts';
import { readExcel } from './excel.ts';
import { isZip, linksOf, openPackage } from './package.ts';
import { readPowerPoint } from './powerpoint.ts';
import { parsing, refusal } from './refusals.ts';

/** How the formats before 2007 begin, and any file with a password. */
const COMPOUND_FILE = '208,207,17,224';

async function readByKind(bytes: Uint8Array, name: string): Promise<FileContent> {
  if (!bytes.length) throw refusal('This file is empty.');
  // Many sites export a web page or a text under Excel's old name.
  if (!isZip(bytes) && /\.xl[st]$/i.test(name)) return readExcel(bytes);
  if (bytes.subarray(0, 4).join() === COMPOUND_FILE) {
    throw refusal(
      /[xmb]$/i.test(name)
        ? 'This file is locked with a password, or has an old format. Save a copy with no password, and attach that.'
        : 'This format is from before 2007. Save the file as .docx, .pptx or PDF, and attach that.',
    );
  }
  const file = await parsing(() => openPackage(bytes));
  const main =
    (await parsing(() => linksOf(file, ''))).find(({ kind }) => kind === 'officeDocument')?.path ?? '';
  let content: FileContent;
  if (main.startsWith('word/')) {
    const { readWord } = await import('./word.ts');
    content = await parsing(() => readWord(file, main));
  } else if (main.startsWith('ppt/')) content = await parsing(() => readPowerPoint(file, main));
  else if (main.startsWith('xl/') || /\.ods$/i.test(name)) content = await readExcel(bytes);
  else
    throw refusal(
      'This format cannot be read. Save the file as .docx, .xlsx, .pptx or PDF, and attach that.',
    );
  const drawn = main.startsWith('ppt/') ? /\/media\// : /\/(?:media|charts|diagrams)\//;
  const pictures: Gap = {
    code: 'pictures',
    message: 'The file has pictures or drawings, which were not read.',
  };
  return file.names.some((path) => drawn.test(path) && !path.endsWith('/'))
    ? { ...content, gaps: [...content.gaps, pictures] }
    : content;
}

/** A Word, Excel or PowerPoint file. It throws a `SidelongError` that names the cause. */
export async function readOffice(bytes: Uint8Array, name: string): Promise<FileContent> {
  const { passages, gaps } = await readByKind(bytes, name);
  let chars = 0;
  const kept = passages.filter(({ markdown }) => {
    chars += markdown.length;
    return chars <= LIMITS.chars;
  });
  const cut: Gap = { code: 'too_large', message: 'Only the first 5 million characters were read.' };
  return { passages: kept, gaps: kept.length < passages.length ? [...gaps, cut] : gaps };
}
