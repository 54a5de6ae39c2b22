import { Check, Circle, CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import { parseJson } from '../../../lib/base/json.ts';
import { planSchema } from '../../../lib/features/acting/tools/plan-schema.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { useStyles } from '../../ui/styles.ts';
import css from './PlanCard.css?inline';
import { planStrings } from './strings.ts';

/** The steps of a long task, as the model last listed them in `args`. */
export function PlanCard({ args }: { args: string }): ReactNode {
  useStyles(css);
  const strings = useStrings(planStrings);
  const { steps = [], done = 0 } = planSchema.safeParse(parseJson(args)).data ?? {};
  if (!steps.length) return null;
  const progress = { done: Math.min(Math.max(Math.floor(done), 0), steps.length), count: steps.length };
  return (
    <section className="plan" aria-label={strings.planLabel}>
      <p className="muted" role="status">
        {fill(strings.planProgress, progress)}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ol tabIndex={0}>
        {[...steps.entries()].map(([at, step]) => (
          <li key={at} aria-current={at === progress.done ? 'step' : undefined}>
            {at < progress.done ? <Check /> : at === progress.done ? <CircleDot /> : <Circle />}
            {step}
          </li>
        ))}
      </ol>
    </section>
  );
}
