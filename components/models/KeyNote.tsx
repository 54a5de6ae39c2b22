import type { ReactNode } from 'react';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { useSessionState } from '../view/session-context.ts';

/** The widget runs in the site's own page, so it cannot keep a key from that site. */
export function KeyNote(): ReactNode {
  const strings = useStrings(modelStrings);
  const onSite = useSessionState(({ platform }) => platform === 'widget');
  return onSite && <p className="muted">{strings.modelKeyOnSite}</p>;
}
