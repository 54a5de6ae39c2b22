import { SidelongError } from '../../../lib/base/failure.ts';
import { guessText } from '../../../lib/base/guess-text.ts';
import { readSheets } from '../../../lib/features/reading/index.ts';
import { toPasted } from '../../../lib/features/teach/table/cells.ts';
import { namedHeader } from '../../../lib/features/teach/table/roles.ts';
import type { Field } from '../../../lib/features/teach/table/values.ts';

const MAX_BYTES = 20_000_000;

/** A file as if its cells had been pasted. Of a workbook, the sheet that names the most fields, or else the longest. */
export async function tableText(file: File, fields: Field[]): Promise<string> {
  if (file.size > MAX_BYTES) throw new SidelongError('file_too_large', 'It is over the limit of 20 MB.');
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!/\.(?:xls[xmb]?|ods)$/i.test(file.name)) return (await guessText(bytes)).text;
  const [best] = (await readSheets(bytes))
    .filter(({ hidden }) => !hidden)
    .map(({ rows }) => ({ rows, named: namedHeader(rows, fields).count }))
    .sort((a, b) => b.named - a.named || b.rows.length - a.rows.length);
  return toPasted(best?.rows ?? []);
}
