import type { ReactNode } from 'react';
import { ConnectModel } from '../models/ConnectModel.tsx';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Section } from '../ui/Section.tsx';

export function ModelSettings(): ReactNode {
  const strings = useStrings(modelStrings);
  return (
    <Section title={strings.modelSection}>
      <ConnectModel />
    </Section>
  );
}
