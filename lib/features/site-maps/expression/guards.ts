import type jsonata from 'jsonata';
import { SidelongError } from '../../../base/failure.ts';
import { canonicalJson, dig } from '../../../base/json.ts';
import { type BoundedMatcher, boundedMatcher } from '../../../base/regex-cost.ts';

/** They would run text as code, or make one run of an action differ from the next. */
export const DISALLOWED_FUNCTIONS = ['eval', 'random', 'now', 'millis'];

/** In characters and members. Eight times the largest page that a workflow is likely to fetch. */
const MAX_WEIGHT = 32_000_000;

export function disallowed(name: string): SidelongError {
  return new SidelongError('disallowed_expression_function', `$${name} is not allowed in a site map.`);
}

/** A stand-in for `RegExp` whose matches cannot outlast `deadline`. */
export function boundedRegExp(deadline: number): RegExpConstructor {
  const matchers = new Map<RegExp, BoundedMatcher>();
  return new Proxy(RegExp, {
    construct(_native, [literal]: [RegExp]) {
      const matcher = matchers.get(literal) ?? boundedMatcher(literal);
      matchers.set(literal, matcher);
      const regex = new RegExp(literal);
      regex.exec = (text) =>
        matcher(text, regex.lastIndex, deadline) ? RegExp.prototype.exec.call(regex, text) : null;
      return regex;
    },
  });
}

/** Closes the gaps in JSONata's own limits, which it checks only between one sub-expression and the next. */
export function guard(expression: jsonata.Expression): void {
  // Replacing the functions, where a text match would only look for their names, leaves nothing to alias.
  for (const name of DISALLOWED_FUNCTIONS) {
    expression.registerFunction(name, () => {
      throw disallowed(name);
    });
  }
  expression.registerFunction('distinct', distinct, '<x:x>');

  // Doubling a value forty times is quick, but printing or comparing it would never end.
  const weights = new WeakMap<object, number>();
  const refuseHuge = (_node: unknown, _input: unknown, _environment: unknown, result: unknown): void => {
    if (weigh(result, weights) > MAX_WEIGHT) throw new Error('It built a value that is too large');
  };
  // The hook's name is a symbol, which the declared type of `assign` leaves out.
  Reflect.apply(expression.assign, expression, [Symbol.for('jsonata.__evaluate_exit'), refuseHuge]);
}

function weigh(value: unknown, weights: WeakMap<object, number>): number {
  if (typeof value === 'string') return value.length || 1;
  if (typeof value !== 'object' || value === null || isFunction(value)) return 1;
  let weight = weights.get(value);
  if (weight === undefined) {
    const parts = Array.isArray(value) ? value : Object.entries(value).flat();
    weight = parts.reduce((sum: number, part) => sum + weigh(part, weights), 1);
    weights.set(value, weight);
  }
  return weight;
}

/** JSONata's functions are objects that refer to their whole environment. */
export function isFunction(value: unknown): boolean {
  return (
    typeof dig(value, 'implementation') === 'function' ||
    typeof dig(value, 'environment', 'lookup') === 'function'
  );
}

/** The built-in one compares every pair without a pause. */
function distinct(value: unknown): unknown {
  if (!Array.isArray(value) || value.length <= 1) return value;
  const firsts = new Map<string, unknown>();
  for (const item of value) {
    const key = canonicalJson(item);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return Object.assign([...firsts.values()], 'sequence' in value ? { sequence: value.sequence } : {});
}
