import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { formatPath, type JsonPath } from '../../../base/json.ts';
import { Findings } from './findings.ts';

export interface Problem {
  severity: 'error' | 'warning';
  /** As on disk, from the chosen folder. */
  file: string;
  line?: number;
  column?: number;
  /** Inside the JSON, such as `tools[2].workflow`. */
  place?: string;
  message: string;
}

const MAX_PROBLEMS_PER_FILE = 100;

/** `file:line:column`, as editors take it. */
export function locationOf({ file, line, column }: Problem): string {
  return [file, line, column].filter(Boolean).join(':');
}

export function formatProblem(problem: Problem): string {
  return [locationOf(problem), problem.place, problem.message].filter(Boolean).join(': ');
}

function position(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

// `JSON.parse` keeps no positions, and words its errors differently in each engine.
function outline(text: string): { tree?: Node; error?: ParseError } {
  const errors: ParseError[] = [];
  try {
    return { tree: parseTree(text, errors, { disallowComments: true }), error: errors[0] };
  } catch {
    return {};
  }
}

function syntaxProblem(file: string, text: string): Problem {
  const { error } = outline(text);
  if (!error || !text.trim())
    return { severity: 'error', file, message: text.trim() ? 'Not valid JSON.' : 'The file is empty.' };
  const afterComma =
    /^[\]}]/.test(text.slice(error.offset)) && text.slice(0, error.offset).trimEnd().endsWith(',');
  const cause = printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const message = `Not valid JSON: ${afterComma ? 'a comma before the closing bracket' : cause}.`;
  return { severity: 'error', file, ...position(text, error.offset), message };
}

/** The nearest part of `path` that exists, since a missing field has no place of its own. */
function offsetOf(tree: Node, path: JsonPath): number {
  return findNodeAtLocation(tree, path)?.offset ?? offsetOf(tree, path.slice(0, -1));
}

/** Parses a file's JSON and runs `check` on it. Gives the file, place and cause of all that is wrong. */
export function checkJson(
  file: string,
  text: string,
  check: (value: unknown, findings: Findings) => void,
): Problem[] {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return [syntaxProblem(file, text)];
  }
  const findings = new Findings();
  check(value, findings);
  const tree = findings.all.length ? outline(text).tree : undefined;
  return findings.all
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .slice(0, MAX_PROBLEMS_PER_FILE)
    .map(({ severity, path, message }) => ({
      severity,
      file,
      ...(tree && position(text, offsetOf(tree, path))),
      place: formatPath(path) || undefined,
      message,
    }));
}
