import type { FileContent } from '../content/content.ts';
import { decodeFile } from '../pdf/pdf-bytes.ts';

/** An attached PDF, Office file or picture. What it is goes by its bytes where they tell, since names are often wrong. */
export async function readFile(dataUrl: string, name: string): Promise<FileContent> {
  const bytes = decodeFile(dataUrl);
  const type = /^data:([^;,]*)/.exec(dataUrl)?.[1] ?? '';
  if (type.startsWith('image/'))
    return (await import('../ocr/picture.ts')).readPicture(new Blob([bytes], { type }));
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === '%PDF' || (!start.startsWith('PK') && (type.endsWith('/pdf') || /\.pdf$/i.test(name))))
    return (await import('../pdf/whole-pdf.ts')).readWholePdf(bytes, { url: '', title: name });
  return (await import('../office/office.ts')).readOffice(bytes, name);
}
