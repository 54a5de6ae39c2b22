import { applyEdits, modify } from 'jsonc-parser';
import { SidelongError } from '../../../base/failure.ts';
import { dig, type JsonObject, type JsonPath } from '../../../base/json.ts';
import { decodeText } from '../../../base/text-file.ts';
import { checkJson, checkMap, fileName, formatProblem, type Problem } from '../../site-maps/index.ts';
import { encodeText, readJson } from '../files/text.ts';

const EMPTY_MAP = `${JSON.stringify({ protocol: 'actions.json', version: 1, tools: [] }, null, 2)}\n`;

/** Adds an action to a map, or replaces the one of its name. The rest of the text stays as its author wrote it. */
export function withAction(before: Uint8Array | undefined, action: JsonObject): Uint8Array {
  const tools = before ? dig(readJson(before), 'tools') : [];
  if (!Array.isArray(tools))
    throw new SidelongError('invalid_map', 'The existing file is not a valid map, so it was left as it is.');
  const index = tools.findIndex((tool) => dig(tool, 'name') === action.name);
  return withValue(before, ['tools', index], action);
}

/** Sets one value of a map, in the map's own indentation. An index of -1 appends. */
export function withValue(before: Uint8Array | undefined, path: JsonPath, value: unknown): Uint8Array {
  const text = before ? decodeText(before) : EMPTY_MAP;
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  return encodeText(applyEdits(text, modify(text, path, value, { formattingOptions })), before);
}

function errorsIn(path: string, bytes: Uint8Array): Problem[] {
  const problems = checkJson(fileName(path), decodeText(bytes), (raw, findings) =>
    checkMap(raw, path, () => true, findings),
  );
  return problems.filter(({ severity }) => severity === 'error');
}

/** Refuses an edit that gives a map a fault it did not have. */
export function assertSoundMap(path: string, before: Uint8Array | undefined, after: Uint8Array): void {
  const identity = ({ place, message }: Problem): string => `${place} ${message}`;
  const known = new Set(before && errorsIn(path, before).map(identity));
  const added = errorsIn(path, after).filter((problem) => !known.has(identity(problem)));
  if (added.length)
    throw new SidelongError('invalid_map', `Not saved. ${added.slice(0, 3).map(formatProblem).join(' ')}`);
}
