import type { ReactNode } from 'react';
import type { Entry } from '../../../lib/features/routines/state.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { timeWords } from './schedule-words.ts';
import { routineStrings } from './strings.ts';

const SHOWN = 30;

function Chart({ history }: { history: Entry[] }): ReactNode {
  const strings = useStrings(routineStrings);
  const points = history.flatMap(({ at, number }) => (number === undefined ? [] : { at, number }));
  const [first, last] = [points[0], points.at(-1)];
  const numbers = points.map(({ number }) => number);
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  if (!first || !last || low === high) return null;
  const x = (at: number): number => (100 * (at - first.at)) / (last.at - first.at || 1);
  const y = (number: number): number => 38 - (36 * (number - low)) / (high - low);
  // In steps, since a value holds until it is next read.
  const line = `M0 ${y(first.number)}${points.map(({ at, number }) => `H${x(at)}V${y(number)}`).join('')}`;
  const words = fill(strings.routineChart, {
    low: low.toLocaleString(),
    high: high.toLocaleString(),
    now: last.number.toLocaleString(),
  });
  return (
    <figure className="routine-chart">
      <svg viewBox="-1 0 102 40" preserveAspectRatio="none" aria-hidden="true">
        <path d={line} />
      </svg>
      <figcaption className="muted">{words}</figcaption>
    </figure>
  );
}

export function History({ history }: { history: Entry[] }): ReactNode {
  const strings = useStrings(routineStrings);
  return (
    <>
      <Chart history={history} />
      <ol className="stack routine-history" aria-label={strings.routineHistory}>
        {history
          .slice(-SHOWN)
          .toReversed()
          .map(({ at, outcome, text, added, removed }) => (
            <li key={at} data-outcome={outcome} dir="auto">
              <span className="row spread">
                <strong>{strings[`routineOutcome_${outcome}`]}</strong>
                <span className="muted">{timeWords(at)}</span>
              </span>
              {removed?.length ? <del>{removed.join('\n')}</del> : null}
              {added?.length ? <ins>{added.join('\n')}</ins> : null}
              {!added && text}
            </li>
          ))}
      </ol>
    </>
  );
}
