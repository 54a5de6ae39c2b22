import type { ReactNode } from 'react';
import { onDemand, useOnDemand } from '../../ui/on-demand.ts';
import { LIMITS } from '../parse/limits.ts';

const typesetter = onDemand(() => import('./Formula.tsx'));

interface MathsProps {
  tex: string;
  /** As written, delimiters included. Shown until the typesetter loads, and when the TeX is not valid. */
  source: string;
  display: boolean;
}

export function Maths(props: MathsProps): ReactNode {
  const [loaded] = useOnDemand(typesetter);
  const { tex, source, display } = props;
  return (
    <span className={display ? 'markdown-maths' : undefined} dir="ltr" tabIndex={display ? 0 : undefined}>
      {loaded && tex.length <= LIMITS.formulaLength ? <loaded.Formula {...props} /> : source}
    </span>
  );
}
