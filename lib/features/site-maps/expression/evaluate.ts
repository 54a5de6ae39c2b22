import jsonata from 'jsonata';
import { sleep } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import { dig, jsonBytes, textOf } from '../../../base/json.ts';
import { boundedRegExp, DISALLOWED_FUNCTIONS, disallowed, guard, isFunction } from './guards.ts';

const TIME_LIMIT_MS = 3000;
// JSONata counts the groups of an object constructor as depth too, so this is far above any real recursion.
const MAX_DEPTH = 20_000;
const MAX_SEQUENCE = 100_000;
const YIELD_AFTER_MS = 50;

/** The library throws plain objects. */
function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : (textOf(dig(error, 'message')) ?? 'Unknown error');
  const position = dig(error, 'position');
  return `${message.slice(0, 300)}${typeof position === 'number' ? ` (at character ${position})` : ''}`;
}

function compile(source: string, options?: jsonata.JsonataOptions): jsonata.Expression {
  try {
    return jsonata(source, options);
  } catch (error) {
    throw new SidelongError('invalid_expression', `The expression is not valid JSONata: ${causeOf(error)}.`);
  }
}

/** Throws for the faults that can be found without running it. */
export function checkExpression(source: string): void {
  const used = new Set<unknown>();
  const declared = new Set<unknown>();
  const nodes = new Set<unknown>([compile(source).ast()]);
  for (const node of nodes) {
    const type = dig(node, 'type');
    if (type === 'variable') used.add(dig(node, 'value'));
    if (type === 'bind') declared.add(dig(node, 'lhs', 'value'));
    if (type === 'lambda')
      for (const name of [dig(node, 'arguments')].flat()) declared.add(dig(name, 'value'));
    if (typeof node === 'object' && node !== null) for (const part of Object.values(node)) nodes.add(part);
  }
  const name = DISALLOWED_FUNCTIONS.find((name) => used.has(name) && !declared.has(name));
  if (name) throw disallowed(name);
}

/** Runs JSONata from a map within limits of time, depth and size. The result is plain JSON, or undefined. */
export async function evaluate(source: string, root: unknown, maxBytes: number): Promise<unknown> {
  const started = Date.now();
  const expression = compile(source, {
    timeout: TIME_LIMIT_MS,
    stack: MAX_DEPTH,
    sequence: MAX_SEQUENCE,
    RegexEngine: boundedRegExp(started + TIME_LIMIT_MS),
  });
  guard(expression);
  let json: string | undefined;
  try {
    json = JSON.stringify(await expression.evaluate(root), (_key, part) =>
      isFunction(part) ? undefined : part,
    );
  } catch (error) {
    if (error instanceof SidelongError && error.code === 'disallowed_expression_function') throw error;
    throw new SidelongError('expression_evaluation_failed', `The expression failed: ${causeOf(error)}.`);
  } finally {
    // Evaluation never leaves the microtask queue. This lets Stop through between slow expressions.
    if (Date.now() - started > YIELD_AFTER_MS) await sleep(0);
  }
  const value: unknown = json === undefined ? undefined : JSON.parse(json);
  const bytes = jsonBytes(value);
  if (bytes <= maxBytes) return value;
  throw new SidelongError(
    'expression_output_too_large',
    `The expression gave ${bytes} bytes, above the limit of ${maxBytes}.`,
  );
}
