import { utils, write } from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

const zip = (parts: Record<string, string>) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))));

const links = (...targets: [kind: string, path: string][]) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
    .map(([kind, path], n) => `<Relationship Id="r${n}" Type="${RELATIONS}/${kind}" Target="${path}"/>`)
    .join('')}</Relationships>`;

export const makeDocx = (body: string) =>
  zip({
    '_rels/.rels': links(['officeDocument', 'word/document.xml']),
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });

/** The show's order is the reverse of the files' numbers, as after slides were moved. */
export function makePptx(slides: string[]) {
  const spaces = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${RELATIONS}"`;
  const path = (n: number) => `slides/slide${slides.length - n}.xml`;
  return zip({
    '_rels/.rels': links(['officeDocument', 'ppt/presentation.xml']),
    'ppt/presentation.xml': `<p:presentation ${spaces}><p:sldIdLst>${slides.map((_, n) => `<p:sldId id="${256 + n}" r:id="r${n}"/>`).join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': links(...slides.map((_, n) => ['slide', path(n)])),
    ...Object.fromEntries(
      slides.map((text, n) => [
        `ppt/${path(n)}`,
        `<p:sld ${spaces}><p:sp><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp></p:sld>`,
      ]),
    ),
  });
}

export const makeWorkbook = (rows: unknown[][], bookType = 'xlsx'): Buffer =>
  write(utils.book_new(utils.aoa_to_sheet(rows, { UTC: true }), 'Seeds'), { type: 'buffer', bookType });
