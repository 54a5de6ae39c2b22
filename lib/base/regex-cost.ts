import { type AST, RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';
import { escapeRegExp } from './escape-regexp.ts';
import { SidelongError } from './failure.ts';

/** One move of the matcher. It returns the next move, or nothing to backtrack. */
type Move = () => Move | undefined;

interface Register {
  value: number;
  /** Undone on backtracking. */
  set(value: number): void;
}

/** Whether the pattern matches `text` at or after `from`. Throws if finding out lasts past `deadline`. */
export type BoundedMatcher = (text: string, from: number, deadline: number) => boolean;

const MAX_TRAIL = 8_000_000;
const MATCHED: Move = () => undefined;

/**
 * Nothing can interrupt a native match, and `/(a+)+$/` takes hours on forty characters. A matcher does the
 * same backtracking search in code that watches the clock: if it ends in time, so will the native one.
 * Linear-time engines such as RE2 would do instead, but they refuse lookahead and backreferences.
 */
export function boundedMatcher({ source, flags }: RegExp): BoundedMatcher {
  const unicode = flags.includes('u');
  const sticky = (part: string): RegExp => new RegExp(part, `${flags.replace(/[gy]/g, '')}y`);
  const pattern = new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source, 0, source.length, { unicode });

  let text = '';
  let at = 0;
  let moves = 0;
  let deadline = 0;
  // What to do on backtracking, and the number that `at` then holds.
  const trail: Move[] = [];
  const trailNumbers: number[] = [];
  const undoMoves = new Set<Move>();
  const captures = new Map<AST.CapturingGroup, [Register, Register]>();

  function remember(move: Move, number: number): void {
    trail.push(move);
    trailNumbers.push(number);
  }

  function register(): Register {
    const undo: Move = () => {
      self.value = at;
      return undefined;
    };
    const self: Register = {
      value: -1,
      set(value): void {
        remember(undo, self.value);
        self.value = value;
      },
    };
    undoMoves.add(undo);
    return self;
  }

  function captureOf(group: AST.CapturingGroup): [Register, Register] {
    const capture = captures.get(group) ?? [register(), register()];
    captures.set(group, capture);
    return capture;
  }

  function fork(first: Move, second: Move): Move {
    remember(second, at);
    return first;
  }

  function run(start: Move): boolean {
    const floor = trail.length;
    let move: Move | undefined = start;
    while (move !== MATCHED) {
      if (++moves % 4096 === 0 && (Date.now() > deadline || trail.length > MAX_TRAIL)) {
        throw new SidelongError('pattern_too_slow', `The pattern /${source}/ takes too long on this text.`);
      }
      if (move) move = move();
      else if (trail.length === floor) return false;
      else {
        at = trailNumbers.pop() ?? 0;
        move = trail.pop();
      }
    }
    // A match is final: its other choices go, while its captures stay open to undoing.
    const numbers = trailNumbers.splice(floor);
    for (const [i, move] of trail.splice(floor).entries())
      if (undoMoves.has(move)) remember(move, numbers[i] ?? 0);
    return true;
  }

  function either(alternatives: AST.Alternative[], next: Move, backward: boolean): Move {
    return alternatives
      .map(({ elements }) =>
        (backward ? elements : elements.toReversed()).reduce(
          (then, node) => compile(node, then, backward),
          next,
        ),
      )
      .reduceRight((second, first) => () => fork(first, second));
  }

  function character(part: string, next: Move, backward: boolean): Move {
    const native = sticky(part);
    const known: boolean[] = [];
    return () => {
      const width = unicode && (text.codePointAt(backward ? at - 2 : at) ?? 0) > 0xffff ? 2 : 1;
      const start = backward ? at - width : at;
      if (start < 0 || start >= text.length) return undefined;
      const code = width === 2 ? (text.codePointAt(start) ?? 0) : text.charCodeAt(start);
      native.lastIndex = 0;
      known[code] ??= native.test(String.fromCodePoint(code));
      at = backward ? start : start + width;
      return known[code] ? next : undefined;
    };
  }

  function repeat(node: AST.Quantifier, next: Move, backward: boolean): Move {
    const [count, began] = [register(), register()];
    const inner: Register[] = [];
    visitRegExpAST(node, { onCapturingGroupEnter: (group) => inner.push(...captureOf(group)) });
    const again: Move = () => {
      began.set(at);
      for (const capture of inner) capture.set(-1);
      return body;
    };
    const choose: Move = () => {
      if (count.value < node.min) return again;
      if (count.value >= node.max) return next;
      return node.greedy ? fork(again, next) : fork(next, again);
    };
    const finish: Move = () => {
      if (count.value >= node.min && at === began.value) return undefined;
      count.set(count.value + 1);
      return choose;
    };
    const body = compile(node.element, finish, backward);
    return () => {
      count.set(0);
      return choose;
    };
  }

  function capture(node: AST.CapturingGroup, next: Move, backward: boolean): Move {
    const [start, end] = captureOf(node);
    const opened = register();
    const close: Move = () => {
      start.set(Math.min(opened.value, at));
      end.set(Math.max(opened.value, at));
      return next;
    };
    const body = either(node.alternatives, close, backward);
    return () => {
      opened.set(at);
      return body;
    };
  }

  function backreference(node: AST.Backreference, next: Move, backward: boolean): Move {
    const groups = [node.resolved].flat().map(captureOf);
    return () => {
      const captured = groups.map(([start, end]) => text.slice(start.value, end.value)).join('');
      const native = sticky(escapeRegExp(captured));
      const start = backward ? at - captured.length : at;
      native.lastIndex = start;
      at = backward ? start : start + captured.length;
      return start >= 0 && native.test(text) ? next : undefined;
    };
  }

  function assertion(node: AST.Assertion, next: Move): Move {
    if (node.kind !== 'lookahead' && node.kind !== 'lookbehind') {
      const native = sticky(node.raw);
      return () => {
        native.lastIndex = at;
        return native.test(text) ? next : undefined;
      };
    }
    const body = either(node.alternatives, MATCHED, node.kind === 'lookbehind');
    return () => {
      const before = at;
      const found = run(body);
      at = before;
      return found === node.negate ? undefined : next;
    };
  }

  function compile(node: AST.Element, next: Move, backward: boolean): Move {
    switch (node.type) {
      case 'Group':
        return either(node.alternatives, next, backward);
      case 'CapturingGroup':
        return capture(node, next, backward);
      case 'Quantifier':
        return repeat(node, next, backward);
      case 'Backreference':
        return backreference(node, next, backward);
      case 'Assertion':
        return assertion(node, next);
      case 'Character': {
        const hex = node.value.toString(16).padStart(4, '0');
        return character(unicode ? `\\u{${hex}}` : `\\u${hex}`, next, backward);
      }
      default:
        return character(node.raw, next, backward);
    }
  }

  const first = either(pattern.alternatives, MATCHED, false);
  return (subject, from, until) => {
    [text, deadline, trail.length, trailNumbers.length] = [subject, until, 0, 0];
    for (const part of [...captures.values()].flat()) part.value = -1;
    for (
      let start = from;
      start <= text.length;
      start += unicode && (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1
    ) {
      at = start;
      if (run(first)) return true;
    }
    return false;
  };
}
