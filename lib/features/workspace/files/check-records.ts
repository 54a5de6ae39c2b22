import { dig, isObject, nestsDeeperThan } from '../../../base/json.ts';
import { decodeText } from '../../../base/text-file.ts';
import { checkJson, MAX_NESTING, memoryKind, type Problem, readLines } from '../../site-maps/index.ts';

/** What recall would have to skip in a file of records. These are warnings: the file is kept as it is. */
export function checkRecords(path: string, file: string, bytes: Uint8Array): Problem[] {
  const kind = memoryKind(path);
  if (kind === 'observations') {
    const broken = readLines(decodeText(bytes)).filter(({ value }) => !isObject(value));
    return broken.slice(0, 3).map(({ line }) => ({
      severity: 'warning',
      file,
      line,
      message: 'This line is not a JSON object, or nests too deeply.',
    }));
  }
  if (kind !== 'items' && kind !== 'runs') return [];
  const problems = checkJson(file, decodeText(bytes), (value, findings) => {
    if (nestsDeeperThan(value, MAX_NESTING))
      findings.warn('invalid_record', `It nests deeper than the limit of ${MAX_NESTING} levels.`);
    else if (kind === 'items' && !isObject(dig(value, 'items')))
      findings.at('items').warn('invalid_record', 'Expected an object.');
  });
  return problems.map((problem) => ({ ...problem, severity: 'warning' }));
}
