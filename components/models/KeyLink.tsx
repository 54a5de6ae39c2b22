import type { ReactNode } from 'react';
import { findProvider } from '../../lib/models/providers.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';

/** Leads to the page where the provider hands out keys, if it has one. */
export function KeyLink({ provider }: { provider: string }): ReactNode {
  const strings = useStrings(modelStrings);
  const keyPage = findProvider(provider)?.keyPage;
  return (
    keyPage && (
      <a href={keyPage} target="_blank" rel="noreferrer">
        {strings.modelGetKey}
      </a>
    )
  );
}
