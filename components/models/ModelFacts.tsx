import { Brain, Eye, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CatalogModel } from '../../lib/models/catalog-model.ts';
import { modelStrings } from '../strings/models.ts';
import { fill, useStrings } from '../strings/use-strings.ts';

const ABILITIES = [
  ['vision', Eye],
  ['tools', Wrench],
  ['thinking', Brain],
] as const;

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const dollars = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 3,
  trailingZeroDisplay: 'stripIfInteger',
}).format;

/** People know 131,072 tokens as 128K, and 1,048,576 as 1M. */
function size(tokens: number): string {
  if (tokens % 1000 === 0 || tokens % 1024 !== 0) return compact.format(tokens);
  return tokens < 2 ** 20 ? `${tokens / 1024}K` : compact.format((tokens / 2 ** 20) * 1e6);
}

export function ModelFacts({ model }: { model: CatalogModel }): ReactNode {
  const strings = useStrings(modelStrings);
  const { contextTokens, price } = model;
  const facts = [
    contextTokens && fill(strings.modelContext, { size: size(contextTokens) }),
    price &&
      (price.input || price.output
        ? fill(strings.modelPrice, { input: dollars(price.input), output: dollars(price.output) })
        : strings.modelNoCharge),
  ];
  return (
    <span className="model-facts muted">
      <span>{facts.filter(Boolean).join(' · ')}</span>
      {ABILITIES.filter(([ability]) => model[ability]).map(([ability, Icon]) => (
        <span
          key={ability}
          role="img"
          aria-label={strings[`modelCan_${ability}`]}
          title={strings[`modelCan_${ability}`]}
        >
          <Icon />
        </span>
      ))}
    </span>
  );
}
