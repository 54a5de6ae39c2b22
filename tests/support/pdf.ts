type Line = string | { text: string; size: number };
/** A page's own drawing commands. F2 is a Japanese font that is not embedded, and F3 takes any UTF-16. */
type Drawn = { content: string; annotations?: string[] };

const cidFont = (encoding: string, ordering: string, more = '') =>
  `<< /Type /Font /Subtype /Type0 /BaseFont /Any /Encoding /${encoding} ${more} /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /Any /DW 600 /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 2 >> /FontDescriptor << /Type /FontDescriptor /FontName /Any /Flags 4 >> >>] >>`;
const FONTS = `/F1 3 0 R /F2 ${cidFont('UniJIS-UCS2-H', 'Japan1')} /F3 ${cidFont('Identity-H', 'Identity', '/ToUnicode /Identity-H')}`;

/** The command that draws `text` from left to right. */
export function at(x: number, y: number, text: string, font = 'F1') {
  const shown = font === 'F1' ? `(${text})` : `<${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`;
  return `BT /${font} 11 Tf ${x} ${y} Td ${shown} Tj ET\n`;
}

/** A PDF with these lines on each page. An empty line is a gap, and a page with no lines is a grey picture. */
export function makePdf(pages: (Line[] | Drawn)[], { locked = false } = {}) {
  const content = (lines: Line[] | Drawn) => {
    if ('content' in lines) return lines.content;
    if (!lines.length) return 'q 400 0 0 600 100 100 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q';
    const shown = lines.map((line) => {
      const { text, size } = typeof line === 'string' ? { text: line, size: 11 } : line;
      return `/F1 ${size} Tf 0 ${-1.2 * size} Td (${text.replace(/[()\\]/g, '\\$&')}) Tj`;
    });
    return `BT 72 760 Td ${shown.join('\n')} ET`;
  };
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${5 + 2 * i} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    `<< /Filter /Standard /V 1 /R 2 /P -44 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`,
    ...pages.flatMap((lines, i) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << ${FONTS} >> >> /Annots [${lines.annotations?.map((it) => `<< /Type /Annot /F 4 ${it} >>`).join('') ?? ''}] /Contents ${6 + 2 * i} 0 R >>`,
      `<< /Length ${content(lines).length} >>\nstream\n${content(lines)}\nendstream`,
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  const lock = locked ? `/Encrypt 4 0 R /ID [<${'01'.repeat(16)}> <${'01'.repeat(16)}>]` : '';
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${lock} >>\nstartxref\n${file.length}\n%%EOF`;
  return new TextEncoder().encode(file + table + trailer);
}
